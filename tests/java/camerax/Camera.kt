// Shows the page's analyzer a walking man, as an upright phone's sensor sees him.
import androidx.camera.core.ImageProxy

private class Shot(private val picture: Picture, private val nanoseconds: Long) : ImageProxy {
    private val layout = Picture.Layout.NV21
    var closed = false

    override fun getWidth() = picture.width
    override fun getHeight() = picture.height
    override fun close() { closed = true }

    override fun getImageInfo() = object : ImageProxy.Info {
        override fun getTimestamp() = nanoseconds
        override fun getRotationDegrees() = 90
    }

    override fun getPlanes() = picture.buffers(layout, 42, true).mapIndexed { plane, bytes ->
        object : ImageProxy.PlaneProxy {
            override fun getBuffer() = bytes
            override fun getRowStride() = picture.rowStride(layout, plane, 42)
            override fun getPixelStride() = Picture.pixelStride(layout, plane)
        }
    }.toTypedArray<ImageProxy.PlaneProxy>()
}

fun main() {
    val shown = mutableListOf<vksight.Track>()
    PeopleAnalyzer { shown += it.single() }.use { analyzer ->
        for (shift in 0..30 step 10) {
            val shot = Shot(Picture.person().movedRight(shift).turnedLeft(), shift * 10_000_000L)
            analyzer.analyze(shot)
            check(shot.closed)
            check(Picture.overlapWithPerson(shown.last().box, shift) > 0.7) { shown }
        }
    }
    println("ids " + shown.map { it.id })
}
