package vksight;

import java.nio.IntBuffer;
import java.util.Arrays;

/** An object that was found, in pixels of the upright frame and clipped to it. */
public final class Box {
    public final int x, y, width, height;
    public final float score;

    Box(IntBuffer words) {
        x = words.get();
        y = words.get();
        width = words.get();
        height = words.get();
        score = Float.intBitsToFloat(words.get());
    }

    private int[] words() {
        return new int[] {x, y, width, height, Float.floatToIntBits(score)};
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Box && Arrays.equals(words(), ((Box)other).words());
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(words());
    }

    @Override
    public String toString() {
        return width + " x " + height + " at (" + x + ", " + y + "), score " + score;
    }
}
