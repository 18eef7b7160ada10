// Training and evaluation. Each has a device to itself, so its callbacks may use any other object.
#include "support.hpp"

#include <atomic>
#include <vector>

namespace {

// Rows of x, y, width, height and kind.
using Labels = nb::ndarray<const double, nb::shape<-1, 5>, nb::c_contig, nb::device::cpu>;

// Passes the library's callbacks to a Python object. An exception, such as Ctrl-C's, cancels the
// work, and is raised once the library has returned.
class Feed {
  public:
    explicit Feed(nb::object given) : source(std::move(given)) {
        vks_dataset_defaults(&desc, sizeof desc);
        desc.picture_count = nb::cast<uint32_t>(source.attr("count"));
        desc.read = read;
        desc.progress = report;
        desc.log = log;
        desc.user = this;
    }
    Feed(const Feed &) = delete;

    template <class Work> void run(Work work) {
        vks_error error;
        outside.emplace();
        const vks_status status = work(&error);
        outside.reset();
        if (raised)
            std::rethrow_exception(raised);
        if (status != VKS_OK)
            throw Failure(error);
    }

    vks_dataset_desc desc;

  private:
    template <class Work> bool in_python(Work work) {
        if (raised)
            return false;
        outside->enter();
        try {
            if (PyErr_CheckSignals() != 0)
                throw nb::python_error();
            work();
            Device::refuse_after_fork();
        } catch (const std::exception &) {
            raised = std::current_exception();
        } catch (...) {
            park_thread();
        }
        outside->leave();
        return !raised;
    }

    void fill(uint32_t index, vks_picture &picture) {
        const nb::object item = source.attr("read")(index);
        pixels = nb::cast<Pixels>(item[0]);
        const auto rows = nb::cast<Labels>(item[2]);
        labels.clear();
        for (size_t i = 0; i < rows.shape(0); i++)
            labels.push_back({rows(i, 0), rows(i, 1), rows(i, 2), rows(i, 3),
                              static_cast<vks_label_kind>(rows(i, 4)), 0});
        picture.frame = frame_of(pixels, nb::cast<bool>(item[1]));
        picture.pixels = pixels.data();
        picture.labels = labels.data();
        picture.label_count = static_cast<uint32_t>(labels.size());
    }

    static vks_status read(void *user, uint32_t index, vks_picture *picture, vks_error *error) {
        Feed &feed = *static_cast<Feed *>(user);
        if (feed.in_python([&] { feed.fill(index, *picture); }))
            return VKS_OK;
        *error = {VKS_CANCELLED, "cancelled by an exception"};
        return VKS_CANCELLED;
    }

    static bool report(void *user, const char *step, uint32_t done, uint32_t total) {
        Feed &feed = *static_cast<Feed *>(user);
        return feed.in_python([&] { feed.source.attr("report")(step, done, total); });
    }

    static void log(void *user, vks_log_level level, const char *message) {
        Feed &feed = *static_cast<Feed *>(user);
        const char *method = level == VKS_LOG_INFO ? "note" : "warn";
        feed.in_python([&] { feed.source.attr(method)(decode(message)); });
    }

    nb::object source;
    Pixels pixels;
    std::vector<vks_label> labels;
    std::optional<OutsidePython> outside;
    std::exception_ptr raised;
};

vks_overrides_desc read_overrides(const Settings &settings) {
    vks_overrides_desc desc;
    vks_overrides_defaults(&desc, sizeof desc);
    settings.read("window", desc.window);
    settings.read("block", desc.block);
    settings.read("block_stride", desc.block_stride);
    settings.read("cell", desc.cell);
    settings.read("bins", desc.bins);
    settings.read("signed_gradients", desc.signed_gradients);
    settings.read("gamma", desc.gamma);
    settings.read("min_height", desc.min_height);
    settings.read("max_height", desc.max_height);
    settings.read("threshold", desc.threshold);
    settings.read("scale", desc.scale);
    settings.read("name", desc.name);
    return desc;
}

// LIBLINEAR's random numbers are global. To wait for a turn would leave Ctrl-C unanswered.
class TrainingTurn {
  public:
    TrainingTurn() {
        if (taken.exchange(true))
            throw std::runtime_error(
                "a training is under way; a process trains one model at a time");
    }
    TrainingTurn(const TrainingTurn &) = delete;
    ~TrainingTurn() {
        taken = false;
    }

  private:
    static inline std::atomic<bool> taken;
};

ModelHandle train_model(const std::optional<std::string> &device_name, nb::object source,
                        nb::dict given) {
    const Settings settings(given);
    const vks_overrides_desc overrides = read_overrides(settings);
    vks_train_desc desc;
    vks_train_defaults(&desc, sizeof desc);
    settings.read("margin", desc.margin);
    settings.read("flip", desc.flip);
    settings.read("jitter", desc.jitter);
    settings.read("rounds", desc.rounds);
    settings.read("cost", desc.cost);
    settings.read("cache", desc.cache);
    settings.read("seed", desc.seed);
    settings.read("refine", desc.refine);
    settings.read("refine_steps", desc.refine_steps);
    settings.read("threads", desc.threads);

    const Device device(device_name);
    const TrainingTurn turn;
    Feed feed(source);
    desc.runner = device.runner;
    desc.dataset = &feed.desc;
    desc.overrides = &overrides;
    Model model;
    feed.run([&](vks_error *error) {
        vks_model *trained = nullptr;
        const vks_status status = vks_train(&desc, &trained, error);
        model = own_model(trained);
        return status;
    });
    return {model};
}

nb::list rows_of(const vks_outcome *outcomes, uint32_t count) {
    nb::list rows;
    for (const vks_outcome *outcome = outcomes; outcome < outcomes + count; outcome++)
        rows.append(nb::make_tuple(outcome->picture, outcome->rect.x, outcome->rect.y,
                                   outcome->rect.width, outcome->rect.height, outcome->score,
                                   outcome->correct != 0));
    return rows;
}

nb::tuple evaluate_search(const std::optional<std::string> &device_name, const Search &search,
                          nb::object source, nb::dict given) {
    vks_evaluate_desc desc;
    vks_evaluate_defaults(&desc, sizeof desc);
    const Settings settings(given);
    settings.read("min_overlap", desc.min_overlap);
    settings.read("min_score", desc.min_score);

    const Device device(device_name);
    const vks_detector_desc detector = search.on(device.runner);
    Feed feed(source);
    desc.detector = &detector;
    desc.dataset = &feed.desc;
    std::shared_ptr<vks_evaluation> result;
    feed.run([&](vks_error *error) {
        vks_evaluation *measured = nullptr;
        const vks_status status = vks_evaluate(&desc, &measured, error);
        result.reset(measured, vks_evaluation_destroy);
        return status;
    });
    nb::dict figures, outcomes;
    figures["average_precision"] = result->average_precision;
    figures["log_average_miss_rate"] = result->log_average_miss_rate;
    figures["threshold"] = result->threshold;
    figures["precision"] = result->precision;
    figures["recall"] = result->recall;
    figures["f1"] = result->f1;
    figures["object_count"] = result->object_count;
    outcomes["detections"] = rows_of(result->detections, result->detection_count);
    outcomes["false_detections"] = rows_of(result->false_detections, result->false_count);
    outcomes["missed_objects"] = rows_of(result->missed_objects, result->missed_count);
    return nb::make_tuple(figures, outcomes);
}

} // namespace

void bind_learning(nb::module_ &module) {
    module.def("train", train_model, nb::arg("device").none(), nb::arg("feed"),
               nb::arg("settings"));
    module.def("evaluate", evaluate_search, nb::arg("device").none(), nb::arg("search"),
               nb::arg("feed"), nb::arg("settings"));
}
