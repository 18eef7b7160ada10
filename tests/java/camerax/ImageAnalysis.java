package androidx.camera.core;

/** Stands in for CameraX's class. */
public final class ImageAnalysis {
    public interface Analyzer {
        void analyze(ImageProxy image);
    }
}
