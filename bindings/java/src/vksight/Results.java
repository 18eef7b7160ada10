package vksight;

import java.nio.IntBuffer;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The boxes or tracks of one frame: a list that never changes, and outlives what gave it. */
public final class Results<T> extends AbstractList<T> {
    /** The size of the upright frame. */
    public final int frameWidth, frameHeight;
    /** There were too many hits or objects, so that the weakest were left out. */
    public final boolean truncated;
    private final List<T> items = new ArrayList<>();

    Results(IntBuffer words, Function<IntBuffer, T> read) {
        frameWidth = words.get();
        frameHeight = words.get();
        truncated = words.get() != 0;
        while (words.hasRemaining())
            items.add(read.apply(words));
    }

    @Override
    public T get(int index) {
        return items.get(index);
    }

    @Override
    public int size() {
        return items.size();
    }
}
