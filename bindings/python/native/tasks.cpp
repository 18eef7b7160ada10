// The detector, the follower and the describer. Each copies its results while it has its device's
// lock, and makes Python's objects afterwards.
#include "support.hpp"

#include <algorithm>
#include <deque>
#include <vector>

namespace {

// The boxes of one frame, once the detector has collected them.
struct Ticket {
    bool collected = false;
    vks_error error = {};
    std::vector<vks_box> boxes;
    vks_detections limits = {}; // Its pointers are stale.
    bool truncated = false;
};

void keep(Ticket &ticket, const vks_detections &found) {
    ticket.boxes.assign(found.boxes, found.boxes + found.count);
    ticket.limits = found;
    ticket.truncated = found.list->truncated != 0;
}

nb::dict limits_of(const Ticket &ticket) {
    const vks_detections &found = ticket.limits;
    nb::dict limits;
    if (ticket.truncated)
        limits["hits"] = found.hit_limit;
    if (found.level_cap_reached)
        limits["levels"] = true;
    if (found.height_cap)
        limits["height"] = found.height_cap;
    if (found.reduced_size.width)
        limits["size"] = nb::make_tuple(found.reduced_size.width, found.reduced_size.height);
    return limits;
}

// Any number of threads and streams may have frames in flight. Whoever needs a result, or room,
// collects the older frames into their own tickets.
class Detector {
  public:
    Detector(std::shared_ptr<Device> shared, const Search &search)
        : room(search.detector.frames_in_flight), device(std::move(shared)) {
        const vks_detector_desc desc = search.on(device->runner);
        device->use([&] { call(vks_detector_create, &desc, &detector); });
    }
    Detector(const Detector &) = delete;
    ~Detector() {
        device->destroy(detector, vks_detector_destroy);
    }

    std::shared_ptr<Ticket> submit(const Pixels &pixels, bool bgr) {
        const vks_frame frame = frame_of(pixels, bgr);
        return device->use([&] {
            if (in_flight.size() == room)
                collect_oldest();
            const auto ticket = std::make_shared<Ticket>();
            call(vks_detector_submit, detector, &frame, pixels.data());
            in_flight.push_back(ticket);
            return ticket;
        });
    }

    nb::tuple collect(const Ticket &ticket) {
        device->use([&] {
            while (!ticket.collected && !in_flight.empty())
                collect_oldest();
        });
        if (ticket.error.status != VKS_OK)
            throw Failure(ticket.error);
        nb::list rows;
        for (const vks_box &box : ticket.boxes)
            rows.append(nb::make_tuple(box.x, box.y, box.width, box.height, box.score, box.model,
                                       box.members));
        return nb::make_tuple(rows, limits_of(ticket));
    }

    const uint32_t room;

  private:
    void collect_oldest() {
        const std::shared_ptr<Ticket> ticket = in_flight.front();
        in_flight.pop_front();
        ticket->collected = true;
        const vks_detections *found = nullptr;
        if (vks_detector_collect(detector, &found, &ticket->error) == VKS_OK)
            keep(*ticket, *found);
    }

    std::shared_ptr<Device> device;
    vks_detector *detector = nullptr;
    std::deque<std::shared_ptr<Ticket>> in_flight;
};

class Follower {
  public:
    Follower(std::shared_ptr<Device> shared, const Search &search, nb::dict given)
        : device(std::move(shared)) {
        const vks_detector_desc detector = search.on(device->runner);
        vks_timed_tracker_desc tracker;
        vks_task_tracker_defaults(&tracker, sizeof tracker, &search.hog);
        vks_follower_desc desc;
        vks_follower_defaults(&desc, sizeof desc);
        desc.detector = &detector;
        desc.tracker = &tracker;
        const Settings settings(given);
        settings.read("every", desc.every);
        settings.read("max_tracks", tracker.max_tracks);
        settings.read("max_unseen", tracker.max_unseen);
        device->use([&] { call(vks_follower_create, &desc, &follower); });
    }
    Follower(const Follower &) = delete;
    ~Follower() {
        device->destroy(follower, vks_follower_destroy);
    }

    nb::tuple run(const Pixels &pixels, bool bgr, double time) {
        const vks_frame frame = frame_of(pixels, bgr);
        std::vector<vks_timed_track> tracks;
        Ticket search;
        const bool truncated = device->use([&] {
            const vks_tracking *tracking = nullptr;
            call(vks_follower_run, follower, time, &frame, pixels.data(), &tracking);
            tracks.assign(tracking->tracks, tracking->tracks + tracking->count);
            if (tracking->detections)
                keep(search, *tracking->detections);
            return tracking->truncated;
        });
        nb::list rows;
        for (const vks_timed_track &track : tracks)
            rows.append(nb::make_tuple(track.box.x, track.box.y, track.box.width, track.box.height,
                                       track.box.score, track.box.model, track.id,
                                       nb::make_tuple(track.velocity_x, track.velocity_y),
                                       track.unseen));
        nb::dict limits = limits_of(search);
        if (truncated)
            limits["tracks"] = true;
        return nb::make_tuple(rows, limits);
    }

    void cut() {
        device->use([&] { vks_follower_cut(follower); });
    }

  private:
    std::shared_ptr<Device> device;
    vks_follower *follower = nullptr;
};

using Corners = nb::ndarray<const int32_t, nb::shape<-1, 2>, nb::c_contig, nb::device::cpu>;

struct Descriptors {
    std::unique_ptr<float[]> values;
    size_t count = 0;
};

bool append_band(void *user, const vks_descriptor_band *band) {
    auto &all = *static_cast<Descriptors *>(user);
    const size_t row = size_t{band->columns} * band->length;
    if (band->first_row == 0) {
        all.count = row * band->rows;
        all.values.reset(new (std::nothrow) float[all.count]);
    }
    if (all.values)
        std::copy_n(band->values, row * band->row_count, all.values.get() + row * band->first_row);
    return all.values != nullptr;
}

class Describer {
  public:
    Describer(std::shared_ptr<Device> shared, const ModelHandle &handle, nb::dict given,
              const Corners &corners, bool scores)
        : device(std::move(shared)) {
        vks_hog_desc desc;
        const auto defaults = scores ? vks_hog_locations_defaults : vks_hog_describe_defaults;
        defaults(&desc, sizeof desc, handle.model.get());
        const Settings settings(given);
        settings.read("stride", desc.stride);
        settings.read("padding", desc.padding);
        std::vector<vks_hog_location> locations;
        for (size_t i = 0; i < corners.shape(0); i++)
            locations.push_back({corners(i, 0), corners(i, 1), 1, false});
        desc.locations = locations.empty() ? nullptr : locations.data();
        desc.location_count = static_cast<uint32_t>(locations.size());
        device->use([&] { call(vks_describer_create, device->runner, &desc, &describer); });
    }
    Describer(const Describer &) = delete;
    ~Describer() {
        device->destroy(describer, vks_describer_destroy);
    }

    nb::ndarray<nb::numpy, float> run(const Pixels &pixels, bool bgr) {
        const vks_frame frame = frame_of(pixels, bgr);
        Descriptors all;
        device->use([&] {
            vks_error error;
            if (vks_describer_run(describer, &frame, pixels.data(), append_band, &all, &error) ==
                VKS_OK)
                return;
            if (error.status == VKS_CANCELLED)
                throw std::bad_alloc();
            throw Failure(error);
        });
        const nb::capsule owner(
            all.values.get(), [](void *values) noexcept { delete[] static_cast<float *>(values); });
        return {all.values.release(), {all.count}, owner};
    }

  private:
    std::shared_ptr<Device> device;
    vks_describer *describer = nullptr;
};

nb::str name_of(const Device &device) {
    return decode(vks_runner_get_device(device.runner)->properties.deviceName);
}

} // namespace

void bind_tasks(nb::module_ &module) {
    using Shared = std::shared_ptr<Device>;
    nb::class_<Device>(module, "Device")
        .def(nb::init<const std::optional<std::string> &>(), nb::arg("name").none())
        .def("name", name_of);
    nb::class_<Ticket>(module, "Ticket");
    nb::class_<Detector>(module, "Detector")
        .def(nb::init<Shared, const Search &>())
        .def("submit", &Detector::submit)
        .def("collect", &Detector::collect)
        .def_ro("room", &Detector::room);
    nb::class_<Follower>(module, "Follower")
        .def(nb::init<Shared, const Search &, nb::dict>())
        .def("run", &Follower::run)
        .def("cut", &Follower::cut);
    nb::class_<Describer>(module, "Describer")
        .def(nb::init<Shared, const ModelHandle &, nb::dict, const Corners &, bool>())
        .def("run", &Describer::run);
}
