import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.Test;
import vksight.Detector;
import vksight.Frame;
import vksight.Tracker;

public class LeaksTest {
    /** Less than malloc's smallest block, 32 bytes, for each of 10,000 calls. */
    private static final long ALLOWED_KIB = 256;

    private static long anonymousKib() throws IOException {
        final String usage = Files.readString(Path.of("/proc/self/smaps_rollup"));
        return Long.parseLong(usage.split("Anonymous: *")[1].split(" ")[0]);
    }

    private static void assertSteady(int count, Runnable call) throws IOException {
        for (int i = 0; i < count / 10; i++)
            call.run();
        anonymousKib();
        final long before = anonymousKib();
        for (int i = 0; i < count; i++)
            call.run();
        final long growth = anonymousKib() - before;
        System.out.println(count + " calls added " + growth + " KiB");
        assertTrue(growth < ALLOWED_KIB);
    }

    @Test
    public void callsAndRefusalsLeaveNothing() throws IOException {
        final Frame frame = Picture.blank(8).yuv(), wrong = frame.withRotation(1);
        try (Detector detector = new Detector("people"); Tracker tracker = new Tracker("faces")) {
            assertSteady(10_000, () -> {
                assertEquals(0, detector.detect(frame).size());
                assertThrows(IllegalArgumentException.class, () -> detector.detect(wrong));
            });
            // A tracker's call costs far more on lavapipe, so only -DtrackerCalls asks for as many.
            assertSteady(Integer.getInteger("trackerCalls", 100),
                         () -> assertEquals(0, tracker.track(frame, 0).size()));
        }
    }
}
