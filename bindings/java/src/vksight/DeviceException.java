package vksight;

/** There is no Vulkan device, or it has failed, or memory has run out. */
public final class DeviceException extends RuntimeException {
    private static final long serialVersionUID = 1;

    DeviceException(String message) {
        super(message);
    }
}
