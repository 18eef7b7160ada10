import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.util.List;
import org.junit.Test;
import vksight.Frame;
import vksight.Track;
import vksight.Tracker;

public class TrackerTest {
    private static final int PIXELS_A_SECOND = 100;

    @Test
    public void aManKeepsHisIdThroughDroppedFramesAndFormats() throws IOException {
        final Picture person = Picture.person();
        try (Tracker tracker = new Tracker("pedestrians")) {
            for (int shift : new int[] {0, 4, 8, 20, 24, 40, 50, 60}) {
                final Picture moved = person.movedRight(shift);
                final Frame frame = shift < 50 ? moved.yuv() : moved.rgba(0);
                final List<Track> tracks = tracker.track(frame, (double)shift / PIXELS_A_SECOND);
                assertEquals(1, tracks.size());
                assertEquals(1, tracks.get(0).id);
                assertEquals(0, tracks.get(0).unseen, 0);
                assertTrue(Picture.overlapWithPerson(tracks.get(0).box, shift) > 0.7);
                if (shift == 40) {
                    assertEquals(PIXELS_A_SECOND, tracks.get(0).velocityX, 25);
                    assertEquals(0, tracks.get(0).velocityY, 25);
                }
            }
            RefusalsTest.assertRefused("time is 0", () -> tracker.track(person.yuv(), 0));
            RefusalsTest.assertRefused("nan", () -> tracker.track(person.yuv(), Double.NaN));
            tracker.cut();
            final Frame turned = person.turnedLeft().yuv().withRotation(90);
            assertEquals(2, tracker.track(turned, 0).get(0).id);
        }
    }
}
