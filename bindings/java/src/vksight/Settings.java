package vksight;

import java.nio.charset.StandardCharsets;

/** What to look for. A detector or a tracker checks and copies this when it is made. */
public final class Settings {
    final byte[] model;
    final boolean builtIn;
    Float threshold;
    int minHeight, maxHeight;

    /** For a built-in model: "pedestrians", "faces" or "people". */
    public Settings(String model) {
        this.model = (model + '\0').getBytes(StandardCharsets.UTF_8);
        builtIn = true;
    }

    /** For the bytes of a model file from vksight, OpenCV or dlib, such as an app's asset. */
    public Settings(byte[] modelFile) {
        model = modelFile.clone();
        builtIn = false;
    }

    /** Sets the least score of a box. The default is the model's. */
    public Settings threshold(float score) {
        threshold = score;
        return this;
    }

    /** Sets the least height of a box, in pixels. 0, the default, is the model's. */
    public Settings minHeight(int pixels) {
        minHeight = pixels;
        return this;
    }

    /** Sets the greatest height of a box, in pixels. 0, the default, is the model's. */
    public Settings maxHeight(int pixels) {
        maxHeight = pixels;
        return this;
    }
}
