package vksight;

import java.nio.ByteBuffer;

/** One plane of a camera's picture. */
public final class Plane {
    final ByteBuffer buffer;
    final int rowStride, pixelStride;

    /**
     * Refers to a direct buffer's bytes, from its position to its limit, and moves neither. They
     * may end with the last sample. The strides are in bytes.
     */
    public Plane(ByteBuffer buffer, int rowStride, int pixelStride) {
        if (!buffer.isDirect())
            throw new IllegalArgumentException(
                "the buffer is not direct; make it with ByteBuffer.allocateDirect");
        if (rowStride < 1 || pixelStride < 1)
            throw new IllegalArgumentException("rowStride is " + rowStride +
                                               " and pixelStride is " + pixelStride +
                                               "; each must be at least 1");
        this.buffer = buffer.slice();
        this.rowStride = rowStride;
        this.pixelStride = pixelStride;
    }
}
