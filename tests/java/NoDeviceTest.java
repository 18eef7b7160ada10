import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import org.junit.Test;
import vksight.Detector;
import vksight.DeviceException;

/** Runs with no Vulkan driver. */
public class NoDeviceTest {
    @Test
    public void theExceptionSaysWhatIsMissing() {
        final String message =
            assertThrows(DeviceException.class, () -> new Detector("pedestrians")).getMessage();
        assertTrue(message, message.contains("driver"));
    }
}
