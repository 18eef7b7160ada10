#include "live_dlib.h"

/* These two bring in dlib's configuration. With its own linear algebra in place of the system's,
 * the program needs no further library. */
#include <dlib/assert.h>
#include <dlib/test_for_odr_violations.h>
#undef DLIB_USE_BLAS
#undef DLIB_USE_LAPACK

#include <dlib/image_processing/frontal_face_detector.h>
#include <random>

/* Since 19.24.2, dlib rounds a box's halves away from zero, which moves some negative edges by a
 * pixel. vksight follows that, so an older dlib is made to do the same. */
static dlib::rectangle rounded(const dlib::drectangle &rect) {
    return {std::lround(rect.left()), std::lround(rect.top()), std::lround(rect.right()),
            std::lround(rect.bottom())};
}

struct Pyramid : dlib::pyramid_down<6> {
    dlib::rectangle rect_up(const dlib::rectangle &rect, unsigned int levels) const {
        return rounded(pyramid_down::rect_up(rect, levels));
    }
};

using Scanner = dlib::scan_fhog_pyramid<Pyramid>;
using Detector = dlib::object_detector<Scanner>;

struct live_dlib {
    Detector detector;
    std::string file;
    std::vector<live_dlib_box> boxes;
};

namespace {

template <typename Image>
std::vector<dlib::rect_detection> find_every_hit(const Detector &detector, const Image &image,
                                                 double adjust_threshold) {
    Scanner scanner;
    scanner.copy_configuration(detector.get_scanner());
    scanner.load(image);
    std::vector<dlib::rect_detection> all;
    for (unsigned long filter = 0; filter < detector.num_detectors(); filter++) {
        const double threshold = detector.get_w(filter)(scanner.get_num_dimensions());
        std::vector<std::pair<double, dlib::rectangle>> hits;
        scanner.detect(detector.get_processed_w(filter).get_detect_argument(), hits,
                       threshold + adjust_threshold);
        for (const auto &[sum, rect] : hits)
            all.push_back({sum - threshold, filter, rect});
    }
    return all;
}

template <typename Pixel> void run(live_dlib &live, const live_dlib_search &search) {
    dlib::array2d<Pixel> image(search.height, search.width);
    std::copy_n(reinterpret_cast<const Pixel *>(search.pixels), image.size(), image.begin());
    const dlib::pyramid_down<2> halves;
    for (uint32_t i = 0; i < search.upsample; i++)
        dlib::pyramid_up(image, halves);
    std::vector<dlib::rect_detection> found;
    if (search.every_hit)
        found = find_every_hit(live.detector, image, search.adjust_threshold);
    else
        live.detector(image, found, search.adjust_threshold);
    live.boxes.clear();
    for (const dlib::rect_detection &hit : found) {
        const dlib::rectangle rect = rounded(halves.rect_down(hit.rect, search.upsample));
        live.boxes.push_back({int32_t(rect.left()), int32_t(rect.top()), int32_t(rect.width()),
                              int32_t(rect.height()), hit.detection_confidence,
                              uint32_t(hit.weight_index)});
    }
}

} // namespace

live_dlib *live_dlib_open(const void *bytes, size_t size) try {
    auto live = std::make_unique<live_dlib>();
    std::istringstream stream(bytes ? std::string(static_cast<const char *>(bytes), size)
                                    : dlib::get_serialized_frontal_faces());
    dlib::deserialize(live->detector, stream);
    return live.release();
} catch (const dlib::serialization_error &) {
    return nullptr;
}

live_dlib *live_dlib_invent(const live_dlib_shape *shape) {
    Scanner scanner;
    scanner.set_detection_window_size(shape->window_width, shape->window_height);
    scanner.set_cell_size(shape->cell);
    scanner.set_padding(shape->padding);
    scanner.set_min_pyramid_layer_size(shape->min_level, shape->min_level);
    scanner.set_max_pyramid_levels(shape->max_levels);
    std::mt19937 random(1);
    std::vector<Scanner::feature_vector_type> filters(shape->filter_count);
    for (auto &filter : filters) {
        filter.set_size(scanner.get_num_dimensions() + 1);
        /* Scaled so that scores are of the size of a trained detector's. */
        for (double &weight : filter)
            weight = (double(random() % 2001) / 1000 - 1) * 4 / std::sqrt(filter.size());
    }
    const dlib::test_box_overlap overlap(shape->overlap_limit, shape->cover_limit);
    return new live_dlib{{scanner, overlap, filters}, {}, {}};
}

const void *live_dlib_save(live_dlib *detector, size_t *size) {
    std::ostringstream stream;
    dlib::serialize(detector->detector, stream);
    detector->file = stream.str();
    *size = detector->file.size();
    return detector->file.data();
}

const live_dlib_box *live_dlib_run(live_dlib *detector, const live_dlib_search *search,
                                   size_t *count) {
    if (search->channels == 1)
        run<unsigned char>(*detector, *search);
    else
        run<dlib::rgb_pixel>(*detector, *search);
    *count = detector->boxes.size();
    return detector->boxes.data();
}

void live_dlib_close(live_dlib *detector) {
    delete detector;
}
