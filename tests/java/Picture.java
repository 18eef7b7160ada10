import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import javax.imageio.ImageIO;
import vksight.Box;
import vksight.Frame;
import vksight.Plane;

/** A picture in JFIF's Y, U and V, which can be laid out as each kind of camera does it. */
final class Picture {
    enum Layout { PLANAR, NV12, NV21 }

    /** The man in {@link #person}, from head to shoes; model-labelled. */
    static final int[] PERSON = {17, 37, 55, 179};

    final int width, height;
    private final Sampler sampler;

    private interface Sampler {
        int at(int plane, int x, int y);
    }

    private Picture(int width, int height, Sampler sampler) {
        this.width = width;
        this.height = height;
        this.sampler = sampler;
    }

    /** Both sides are odd. */
    static Picture faces() throws IOException {
        final BufferedImage image = ImageIO.read(new File("tests/data/dlib/faces.jpg"));
        final int[] colours = image.getRGB(0, 0, 301, 203, null, 0, 301);
        final double[][] matrix = {
            {0.299, 0.587, 0.114, 0}, {-0.1687, -0.3313, 0.5, 128}, {0.5, -0.4187, -0.0813, 128}};
        return new Picture(301, 203, (plane, x, y) -> {
            final int rgb = colours[y * 301 + x];
            final double[] row = matrix[plane];
            return toByte(row[0] * (rgb >> 16 & 255) + row[1] * (rgb >> 8 & 255) +
                          row[2] * (rgb & 255) + row[3]);
        });
    }

    static Picture person() throws IOException {
        final BufferedImage image = ImageIO.read(new File("tests/data/hog/grey.png"));
        final int[] grey = image.getRaster().getSamples(0, 0, 210, 214, 0, (int[])null);
        return new Picture(210, 214, (plane, x, y) -> plane == 0 ? grey[y * 210 + x] : 128);
    }

    static Picture blank(int side) {
        return new Picture(side, side, (plane, x, y) -> 128);
    }

    private static int toByte(double value) {
        return (int)Math.max(0, Math.min(255, Math.round(value)));
    }

    Picture movedRight(int shift) {
        return new Picture(width, height,
                           (plane, x, y) -> sampler.at(plane, Math.max(x - shift, 0), y));
    }

    /** As a sensor holds it that needs a rotation of 90 degrees. */
    Picture turnedLeft() {
        return new Picture(height, width, (plane, x, y) -> sampler.at(plane, width - 1 - y, x));
    }

    /** What JFIF's formulas make of the planes of {@link #yuv}. */
    byte[] colours(int channels) {
        final byte[] bytes = new byte[width * height * channels];
        for (int i = 0; i < width * height; i++) {
            final int x = i % width, y = i / width, luma = sampler.at(0, x, y);
            final int u = sampler.at(1, x & ~1, y & ~1) - 128;
            final int v = sampler.at(2, x & ~1, y & ~1) - 128;
            bytes[i * channels] = (byte)toByte(luma + 1.402 * v);
            bytes[i * channels + 1] = (byte)toByte(luma - 0.344136 * u - 0.714136 * v);
            bytes[i * channels + 2] = (byte)toByte(luma + 1.772 * u);
        }
        return bytes;
    }

    Frame rgba(int padding) {
        final int stride = 4 * width + padding;
        final byte[] bytes = colours(4);
        final ByteBuffer buffer = junk(stride * height - padding);
        for (int y = 0; y < height; y++)
            buffer.position(y * stride).put(bytes, y * 4 * width, 4 * width);
        return Frame.rgba(width, height, buffer.rewind(), stride);
    }

    private static ByteBuffer junk(int size) {
        final byte[] bytes = new byte[size];
        new java.util.Random(size).nextBytes(bytes);
        return ByteBuffer.allocateDirect(size).put(bytes).rewind();
    }

    /** Y, U and V. With {@code shortEnd}, each buffer ends at its own last sample. */
    ByteBuffer[] buffers(Layout layout, int padding, boolean shortEnd) {
        final int rows = (height + 1) / 2;
        final int chromaSize = rowStride(layout, 1, padding) * rows + 1;
        final ByteBuffer chroma = junk(chromaSize);
        final ByteBuffer[] buffers = {
            junk((width + padding) * height),
            chroma.duplicate().position(layout == Layout.NV21 ? 1 : 0),
            layout == Layout.PLANAR ? junk(chromaSize)
                                    : chroma.duplicate().position(layout == Layout.NV12 ? 1 : 0)};
        for (int plane = 0; plane < 3; plane++) {
            final int step = plane == 0 ? 1 : 2, start = buffers[plane].position();
            final int stride = rowStride(layout, plane, padding);
            final int apart = pixelStride(layout, plane);
            int last = 0;
            for (int y = 0; y < height; y += step)
                for (int x = 0; x < width; x += step) {
                    last = start + y / step * stride + x / step * apart;
                    buffers[plane].put(last, (byte)sampler.at(plane, x, y));
                }
            if (shortEnd)
                buffers[plane].limit(last + 1);
            buffers[plane] = buffers[plane].asReadOnlyBuffer();
        }
        return buffers;
    }

    static int pixelStride(Layout layout, int plane) {
        return plane == 0 || layout == Layout.PLANAR ? 1 : 2;
    }

    int rowStride(Layout layout, int plane, int padding) {
        return (plane == 0 ? width : (width + 1) / 2 * pixelStride(layout, plane)) + padding;
    }

    Frame yuv(Layout layout, int padding, ByteBuffer[] buffers) {
        final Plane[] planes = new Plane[3];
        for (int i = 0; i < 3; i++)
            planes[i] =
                new Plane(buffers[i], rowStride(layout, i, padding), pixelStride(layout, i));
        return Frame.yuv420(width, height, planes[0], planes[1], planes[2]);
    }

    /** As on most phones. */
    Frame yuv() {
        return yuv(Layout.NV21, 22, buffers(Layout.NV21, 22, true));
    }

    /** The intersection over union with the man, moved to the right. */
    static double overlapWithPerson(Box box, int shift) {
        final int left = PERSON[0] + shift, top = PERSON[1];
        final int across = Math.min(box.x + box.width, left + PERSON[2]) - Math.max(box.x, left);
        final int down = Math.min(box.y + box.height, top + PERSON[3]) - Math.max(box.y, top);
        final double shared = Math.max(across, 0) * Math.max(down, 0);
        return shared / (box.width * box.height + PERSON[2] * PERSON[3] - shared);
    }
}
