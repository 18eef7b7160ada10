package vksight;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;

/**
 * The native object behind a detector or a tracker. Its lock keeps close() from freeing what
 * another thread is using.
 *
 * <p>A native call that fails returns 0 or null, and leaves its vks_status and then its message in
 * {@code failure}. Results are the words that the constructors of Results, Box and Track read.
 */
final class Session {
    private static final int INVALID_ARGUMENT = 1, UNSUPPORTED = 2, BAD_FILE = 3;
    private static final int ERROR_BYTES = 512;

    static {
        System.loadLibrary("vksight_jni");
    }

    private final String kind;
    private final byte[] failure = new byte[ERROR_BYTES];
    private long handle;

    Session(Settings settings, boolean tracks) {
        kind = tracks ? "tracker" : "detector";
        final Float threshold = settings.threshold;
        // In the order that native.c reads.
        final int[] choices = {settings.builtIn ? 1 : 0, threshold != null ? 1 : 0,
                               settings.minHeight, settings.maxHeight, tracks ? 1 : 0};
        synchronized (this) {
            handle =
                nativeOpen(settings.model, choices, threshold != null ? threshold : 0, failure);
            if (handle == 0)
                throw describeFailure();
        }
    }

    synchronized IntBuffer detect(Frame frame) {
        return results(nativeDetect(openHandle(), frame.layout(), frame.buffers(), failure));
    }

    synchronized IntBuffer track(Frame frame, double seconds) {
        return results(
            nativeTrack(openHandle(), frame.layout(), frame.buffers(), seconds, failure));
    }

    synchronized void cut() {
        nativeCut(openHandle());
    }

    synchronized void close() {
        if (handle != 0)
            nativeClose(handle);
        handle = 0;
    }

    private long openHandle() {
        if (handle == 0)
            throw new IllegalStateException("the " + kind + " is closed");
        return handle;
    }

    private IntBuffer results(int[] words) {
        if (words == null)
            throw describeFailure();
        return IntBuffer.wrap(words);
    }

    private RuntimeException describeFailure() {
        int length = 0;
        while (failure[1 + length] != 0)
            length++;
        final String message = new String(failure, 1, length, StandardCharsets.UTF_8);
        final int status = failure[0];
        if (status == INVALID_ARGUMENT || status == UNSUPPORTED || status == BAD_FILE)
            return new IllegalArgumentException(message);
        return new DeviceException(message);
    }

    /** {@code model} is a file's bytes, or a built-in name that ends with a 0. */
    private static native long nativeOpen(byte[] model, int[] choices, float threshold,
                                          byte[] failure);

    private static native int[] nativeDetect(long handle, int[] layout, ByteBuffer[] buffers,
                                             byte[] failure);

    private static native int[] nativeTrack(long handle, int[] layout, ByteBuffer[] buffers,
                                            double seconds, byte[] failure);

    private static native void nativeCut(long handle);

    private static native void nativeClose(long handle);
}
