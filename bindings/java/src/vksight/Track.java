package vksight;

import java.nio.IntBuffer;

/** An object that is followed, at one frame's time. */
public final class Track {
    /** Where it is now, with the score of its last detection. */
    public final Box box;
    /** From 1, and never used again. */
    public final int id;
    /** Of the box's centre, in pixels a second. */
    public final float velocityX, velocityY;
    /** The seconds since its last detection. */
    public final float unseen;

    Track(IntBuffer words) {
        box = new Box(words);
        id = words.get();
        velocityX = Float.intBitsToFloat(words.get());
        velocityY = Float.intBitsToFloat(words.get());
        unseen = Float.intBitsToFloat(words.get());
    }

    @Override
    public String toString() {
        return "#" + id + ": " + box;
    }
}
