package vksight;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Objects;

/**
 * A picture as it is stored, and how to turn it upright. Results are in pixels of the upright
 * picture. A frame copies nothing: its buffers are read during detect or track, and not later.
 */
public final class Frame {
    private final int width, height, rotation;
    private final boolean mirror;
    private final Plane[] planes;

    private Frame(int width, int height, int rotation, boolean mirror, Plane... planes) {
        for (Plane plane : planes)
            Objects.requireNonNull(plane, "a plane is null");
        this.width = width;
        this.height = height;
        this.rotation = rotation;
        this.mirror = mirror;
        this.planes = planes;
    }

    /** Android's YUV_420_888, in any layout, with the full-range BT.601 colours of its cameras. */
    public static Frame yuv420(int width, int height, Plane y, Plane u, Plane v) {
        return new Frame(width, height, 0, false, y, u, v);
    }

    /** Four bytes for each pixel, in a buffer as for a {@link Plane}. Alpha is ignored. */
    public static Frame rgba(int width, int height, ByteBuffer pixels, int rowStride) {
        return new Frame(width, height, 0, false, new Plane(pixels, rowStride, 4));
    }

    /** The same frame, to be turned clockwise by 0, 90, 180 or 270 degrees. */
    public Frame withRotation(int degrees) {
        if (degrees < 0)
            throw new IllegalArgumentException("the rotation is " + degrees +
                                               "; it must be 0, 90, 180 or 270");
        return new Frame(width, height, degrees, mirror, planes);
    }

    /** The same frame, to be mirrored after it is turned, as a front camera's preview is. */
    public Frame withMirror(boolean mirrored) {
        return new Frame(width, height, rotation, mirrored, planes);
    }

    /** In the order that native.c reads. */
    int[] layout() {
        final IntBuffer words = IntBuffer.allocate(4 + 2 * planes.length);
        words.put(width).put(height).put(rotation).put(mirror ? 1 : 0);
        for (Plane plane : planes)
            words.put(plane.rowStride).put(plane.pixelStride);
        return words.array();
    }

    ByteBuffer[] buffers() {
        final ByteBuffer[] buffers = new ByteBuffer[planes.length];
        for (int i = 0; i < planes.length; i++)
            buffers[i] = planes[i].buffer;
        return buffers;
    }
}
