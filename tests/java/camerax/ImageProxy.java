package androidx.camera.core;

import java.nio.ByteBuffer;

/** Stands in for the parts of CameraX's interface that an analyzer uses. */
public interface ImageProxy extends AutoCloseable {
    interface PlaneProxy {
        ByteBuffer getBuffer();
        int getRowStride();
        int getPixelStride();
    }

    interface Info {
        long getTimestamp();
        int getRotationDegrees();
    }

    int getWidth();
    int getHeight();
    PlaneProxy[] getPlanes();
    Info getImageInfo();
    @Override void close();
}
