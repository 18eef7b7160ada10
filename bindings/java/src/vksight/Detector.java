package vksight;

/**
 * Finds objects in frames of any size, on a Vulkan device of its own. Only {@link #close} frees
 * that. Calls from several threads take turns.
 *
 * <p>A wrong model, setting or frame is an IllegalArgumentException, a failure of the device a
 * {@link DeviceException}, and a call after close an IllegalStateException.
 */
public final class Detector implements AutoCloseable {
    private final Session session;

    /** With the defaults of a built-in model: "pedestrians", "faces" or "people". */
    public Detector(String model) {
        this(new Settings(model));
    }

    public Detector(Settings settings) {
        session = new Session(settings, false);
    }

    /** Waits for the boxes, best first. The first frame of each size and rotation takes longer. */
    public Results<Box> detect(Frame frame) {
        return new Results<>(session.detect(frame), Box::new);
    }

    /** Waits for a call that is under way. Closing again does nothing. */
    @Override
    public void close() {
        session.close();
    }
}
