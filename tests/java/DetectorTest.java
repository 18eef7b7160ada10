import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.Test;
import vksight.Box;
import vksight.Detector;
import vksight.Frame;
import vksight.Results;
import vksight.Settings;

public class DetectorTest {
    /** Lines of x, y, width, height and score, from dlib itself. */
    private static String[] askDlib(Picture picture, int upsample) throws IOException {
        final Process dlib = new ProcessBuilder(System.getProperty("printDlib"), "" + picture.width,
                                                "" + picture.height, "3", "" + upsample, "0", "0")
                                 .start();
        try (OutputStream input = dlib.getOutputStream()) {
            input.write(picture.colours(3));
        }
        return new String(dlib.getInputStream().readAllBytes()).split("\n");
    }

    private static void assertBoxes(String[] dlibs, Results<Box> boxes) {
        assertEquals(dlibs.length, boxes.size());
        for (int i = 0; i < dlibs.length; i++) {
            final String[] words = dlibs[i].split(" ");
            final int x = Integer.parseInt(words[0]), y = Integer.parseInt(words[1]);
            final int right = Math.min(x + Integer.parseInt(words[2]), boxes.frameWidth);
            final int bottom = Math.min(y + Integer.parseInt(words[3]), boxes.frameHeight);
            final Box box = boxes.get(i);
            assertEquals(List.of(Math.max(x, 0), Math.max(y, 0), right, bottom),
                         List.of(box.x, box.y, box.x + box.width, box.y + box.height));
            assertEquals(Double.parseDouble(words[4]), box.score, 1e-4);
        }
    }

    @Test
    public void everyLayoutGivesTheFacesThatDlibFinds() throws IOException {
        final Picture picture = Picture.faces();
        final String[] dlibs = askDlib(picture, 0);
        try (Detector detector = new Detector("faces")) {
            assertBoxes(dlibs, detector.detect(picture.rgba(0)));
            assertBoxes(dlibs, detector.detect(picture.rgba(12)));
            for (Picture.Layout layout : Picture.Layout.values())
                for (int padding : new int[] {0, 19})
                    for (boolean shortEnd : new boolean[] {false, true}) {
                        final ByteBuffer[] buffers = picture.buffers(layout, padding, shortEnd);
                        final String before = List.of(buffers).toString();
                        assertBoxes(dlibs, detector.detect(picture.yuv(layout, padding, buffers)));
                        assertEquals(before, List.of(buffers).toString());
                    }
        }
    }

    @Test
    public void boxesAreThoseOfTheUprightPicture() throws IOException {
        Picture stored = Picture.person();
        // In this small grey picture, the man's score is close to the default threshold.
        try (Detector detector = new Detector(new Settings("pedestrians").threshold(0))) {
            final Results<Box> upright = detector.detect(stored.yuv());
            assertEquals(1, upright.size());
            assertFalse(upright.truncated);
            assertTrue(Picture.overlapWithPerson(upright.get(0), 0) > 0.7);
            final Box mirrored = detector.detect(stored.yuv().withMirror(true)).get(0);
            final int acrossTheFrame = stored.width - 2 * Picture.PERSON[0] - Picture.PERSON[2];
            assertTrue(Picture.overlapWithPerson(mirrored, acrossTheFrame) > 0.7);
            for (int degrees = 90; degrees < 360; degrees += 90) {
                stored = stored.turnedLeft();
                final Results<Box> turned = detector.detect(stored.yuv().withRotation(degrees));
                assertEquals(upright, turned);
                assertEquals(List.of(210, 214), List.of(turned.frameWidth, turned.frameHeight));
            }
        }
    }

    private static Results<Box> detect(Settings settings, Frame frame) {
        try (Detector detector = new Detector(settings)) {
            return detector.detect(frame);
        }
    }

    @Test
    public void settingsReachTheSearch() throws IOException {
        final Picture picture = Picture.faces();
        final Frame frame = picture.rgba(0);
        assertBoxes(askDlib(picture, 1), detect(new Settings("faces").minHeight(36), frame));
        assertEquals(List.of(), detect(new Settings("faces").threshold(50), frame));
        final Frame person = Picture.person().yuv();
        assertEquals(List.of(), detect(new Settings("pedestrians").maxHeight(60), person));
    }

    @Test
    public void aModelComesFromAFilesBytes() throws IOException {
        final byte[] file = Files.readAllBytes(Path.of("tests/data/dlib/python.svm"));
        final Settings everything = new Settings(file).threshold(-100).minHeight(16);
        assertTrue(detect(everything, Picture.faces().yuv()).truncated);
    }
}
