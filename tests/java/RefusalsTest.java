import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import org.junit.Test;
import org.junit.function.ThrowingRunnable;
import vksight.Detector;
import vksight.Frame;
import vksight.Settings;
import vksight.Tracker;

public class RefusalsTest {
    private final Picture blank = Picture.blank(32);

    static void assertRefused(String words, ThrowingRunnable call) {
        final String message = assertThrows(IllegalArgumentException.class, call).getMessage();
        assertTrue(message, message.contains(words));
    }

    private void refuseFrames(Function<Frame, List<?>> run) {
        for (int plane = 0; plane < 3; plane++) {
            final ByteBuffer[] buffers = blank.buffers(Picture.Layout.NV21, 8, true);
            buffers[plane].limit(buffers[plane].limit() - 1);
            assertRefused(List.of("Y", "U (Cb)", "V (Cr)").get(plane) + " plane is too short",
                          () -> run.apply(blank.yuv(Picture.Layout.NV21, 8, buffers)));
        }
        final ByteBuffer bytes = ByteBuffer.allocateDirect(64), none = ByteBuffer.allocateDirect(0);
        assertRefused("it has 0 bytes", () -> run.apply(Frame.rgba(4, 4, none, 16)));
        assertRefused("it has 64 bytes", () -> run.apply(Frame.rgba(16384, 16384, bytes, 65536)));
        assertRefused("row stride is 15", () -> run.apply(Frame.rgba(4, 4, bytes, 15)));
        assertRefused("rowStride is -16", () -> run.apply(Frame.rgba(4, 4, bytes, -16)));
        assertRefused("the frame is 0 x -4", () -> run.apply(Frame.rgba(0, -4, bytes, 16)));
        assertRefused("not direct", () -> run.apply(Frame.rgba(4, 4, ByteBuffer.allocate(64), 16)));
        assertRefused("rotation is 45", () -> run.apply(blank.yuv().withRotation(45)));
        assertRefused("rotation is -90", () -> run.apply(blank.yuv().withRotation(-90)));
        assertThrows(NullPointerException.class, () -> run.apply(null));
        assertEquals(List.of(), run.apply(Frame.rgba(1, 1, bytes, 4)));
        assertEquals(List.of(), run.apply(blank.yuv()));
    }

    @Test
    public void wrongFramesLeaveTheObjectUsable() {
        try (Detector detector = new Detector("people"); Tracker tracker = new Tracker("faces")) {
            refuseFrames(detector::detect);
            refuseFrames(frame -> tracker.track(frame, 0));
        }
    }

    @Test
    public void wrongModelsAndSettingsAreNamed() throws IOException {
        assertRefused("no model is named 'gäste🙂'", () -> new Detector("gäste🙂"));
        final byte[] file = Files.readAllBytes(Path.of("tests/data/dlib/python.svm"));
        assertRefused("cut off", () -> new Tracker(new Settings(Arrays.copyOf(file, 99))));
        assertRefused("empty", () -> new Detector(new Settings(new byte[0])));
        assertRefused("min_height", () -> new Detector(new Settings("people").minHeight(-1)));
        assertRefused("threshold", () -> new Detector(new Settings("faces").threshold(Float.NaN)));
        assertRefused("threshold", () -> new Tracker(new Settings("faces").threshold(Float.NaN)));
    }

    @Test
    public void aCallAfterCloseThrows() {
        final Tracker tracker = new Tracker("people");
        tracker.close();
        tracker.close();
        assertThrows(IllegalStateException.class, () -> tracker.track(blank.yuv(), 0));
        assertEquals("the tracker is closed",
                     assertThrows(IllegalStateException.class, tracker::cut).getMessage());
    }

    @Test(timeout = 120_000)
    public void threadsTakeTurnsUntilAnotherCloses() throws Exception {
        final Frame frame = Picture.person().yuv();
        final Detector detector = new Detector("people");
        final List<?> expected = detector.detect(frame);
        final CountDownLatch calls = new CountDownLatch(4);
        final Runnable work = () -> assertThrows(IllegalStateException.class, () -> {
            for (;; calls.countDown(), Thread.sleep(1))
                assertEquals(expected, detector.detect(frame));
        });
        final CompletableFuture<Void> both = CompletableFuture.allOf(
            CompletableFuture.runAsync(work, task -> new Thread(task).start()),
            CompletableFuture.runAsync(work, task -> new Thread(task).start()));
        calls.await();
        detector.close();
        both.get();
    }
}
