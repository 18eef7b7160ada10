package vksight;

/**
 * Detects objects in a video's frames, and gives each an id that lasts. Tracks survive a change of
 * the frames' size or format, but not of their rotation or mirroring. Threads and exceptions are as
 * for a {@link Detector}.
 */
public final class Tracker implements AutoCloseable {
    private final Session session;

    /** With the defaults of a built-in model: "pedestrians", "faces" or "people". */
    public Tracker(String model) {
        this(new Settings(model));
    }

    public Tracker(Settings settings) {
        session = new Session(settings, true);
    }

    /**
     * Waits for the tracks, oldest first. {@code seconds} is the frame's time on any clock, which
     * must not run backwards. Frames may come irregularly.
     */
    public Results<Track> track(Frame frame, double seconds) {
        return new Results<>(session.track(frame, seconds), Track::new);
    }

    /** Ends all tracks, as for another camera. The next frame may have any time. */
    public void cut() {
        session.cut();
    }

    /** Waits for a call that is under way. Closing again does nothing. */
    @Override
    public void close() {
        session.close();
    }
}
