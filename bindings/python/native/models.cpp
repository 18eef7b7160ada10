// Models, and the searches that are made of them.
#include "support.hpp"

#include <cstring>

namespace {

using Floats = nb::ndarray<const float, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

std::optional<ModelHandle> find_builtin(nb::bytes name) {
    const vks_model *model = vks_model_find_builtin(name.c_str());
    if (!model || std::strlen(name.c_str()) != name.size())
        return std::nullopt;
    return ModelHandle{Model(model, [](const vks_model *) {})};
}

ModelHandle parse_model(nb::bytes content) {
    vks_model *model = nullptr;
    call(vks_model_parse, content.data(), content.size(), &model);
    return {own_model(model)};
}

ModelHandle create_model(const vks_model_desc &desc) {
    vks_model *model = nullptr;
    call(vks_model_create, &desc, &model);
    return {own_model(model)};
}

ModelHandle model_of_geometry(nb::dict given) {
    vks_model_desc desc;
    vks_model_defaults(&desc, sizeof desc);
    const Settings settings(given);
    settings.read("winSize", desc.window);
    settings.read("blockSize", desc.block);
    settings.read("blockStride", desc.block_stride);
    settings.read("cellSize", desc.cell);
    settings.read("nbins", desc.bins);
    settings.read("winSigma", desc.sigma);
    settings.read("L2HysThreshold", desc.l2hys_threshold);
    settings.read("gammaCorrection", desc.gamma);
    settings.read("nlevels", desc.max_levels);
    settings.read("signedGradient", desc.signed_gradients);
    return create_model(desc);
}

const vks_model_desc &desc_of(const ModelHandle &handle) {
    return *vks_model_get_desc(handle.model.get());
}

ModelHandle with_weights(const ModelHandle &handle, const Floats &weights) {
    vks_model_desc desc = desc_of(handle);
    desc.weights = weights.data();
    desc.weight_count = weights.size();
    return create_model(desc);
}

nb::bytes weights_of(const ModelHandle &handle) {
    return nb::bytes(desc_of(handle).weights, desc_of(handle).weight_count * sizeof(float));
}

nb::dict fields_of(const ModelHandle &handle) {
    const vks_model_desc &desc = desc_of(handle);
    const auto pair = [](vks_size size) { return nb::make_tuple(size.width, size.height); };
    nb::dict fields;
    fields["winSize"] = pair(desc.window);
    fields["blockSize"] = pair(desc.block);
    fields["blockStride"] = pair(desc.block_stride);
    fields["cellSize"] = pair(desc.cell);
    fields["nbins"] = desc.bins;
    fields["winSigma"] = desc.sigma;
    fields["L2HysThreshold"] = desc.l2hys_threshold;
    fields["gammaCorrection"] = desc.gamma;
    fields["nlevels"] = desc.max_levels;
    fields["signedGradient"] = desc.signed_gradients;
    fields["name"] = decode(desc.name);
    fields["threshold"] = desc.threshold;
    fields["length"] = vks_model_get_descriptor_length(handle.model.get());
    fields["refined"] = desc.refiner != nullptr;
    fields["dlib"] = desc.fhog != nullptr;
    fields["filters"] = desc.fhog ? desc.fhog->filter_count : 1;
    fields["upsample"] = desc.fhog ? desc.fhog->upsample : 0;
    return fields;
}

void save_model(const ModelHandle &handle, nb::bytes path) {
    if (std::strlen(path.c_str()) != path.size())
        throw nb::value_error("the path has a null byte");
    vks_error error;
    if (vks_model_save(handle.model.get(), path.c_str(), &error) == VKS_OK)
        return;
    PyErr_SetObject(PyExc_OSError, decode(error.message).ptr());
    throw nb::python_error();
}

void add_models(Search &search, nb::list models, const Settings &settings) {
    bool opencv = false, any_dlib = false;
    settings.read("opencv", opencv);
    vks_hog_desc &hog = search.hog;
    for (size_t i = 0; i == 0 || i < models.size(); i++) {
        const Model &model = nb::cast<const ModelHandle &>(models[i]).model;
        if (i == 0)
            (opencv ? vks_hog_opencv_defaults : vks_hog_detect_defaults)(&hog, sizeof hog,
                                                                         model.get());
        else
            call(vks_hog_add_model, &hog, model.get());
        search.models[i] = model;
        settings.read("threshold", hog.thresholds[i]);
        if (vks_model_get_desc(model.get())->fhog) {
            settings.read("upsample", hog.upsample[i]);
            any_dlib = true;
        }
    }
    uint8_t upsample = 0;
    if (!any_dlib && settings.read("upsample", upsample))
        throw nb::value_error("upsample needs a dlib model, such as faces; for others, a small "
                              "min_height enlarges the image");
}

Search make_search(nb::list models, nb::dict given) {
    const Settings settings(given);
    Search search;
    add_models(search, models, settings);
    vks_hog_desc &hog = search.hog;
    settings.read("scale", hog.scale);
    settings.read("stride", hog.stride);
    settings.read("padding", hog.padding);
    settings.read("roi", hog.roi);
    settings.read("min_height", hog.min_height);
    settings.read("max_height", hog.max_height);
    settings.read("max_levels", hog.max_levels);
    settings.read("max_hits", hog.max_hits);
    settings.read("max_proposals", hog.max_proposals);
    settings.read("nms_overlap", hog.nms_overlap);
    settings.read("drop_nested", hog.drop_nested);
    settings.read("group_threshold", hog.group_threshold);
    settings.read("clip", hog.clip);
    vks_detector_desc &detector = search.detector;
    vks_detector_defaults(&detector, sizeof detector, hog.models[0]);
    settings.read("retry_hits", detector.retry_hits);
    detector.meanshift = settings.read("meanshift_threshold", detector.meanshift_threshold);
    return search;
}

} // namespace

Model own_model(vks_model *model) {
    return Model(model, vks_model_destroy);
}

vks_detector_desc Search::on(vks_runner *runner) const {
    vks_detector_desc desc = detector;
    desc.runner = runner;
    desc.search = &hog;
    return desc;
}

void bind_models(nb::module_ &module) {
    nb::class_<ModelHandle>(module, "Model")
        .def("with_weights", with_weights)
        .def("weights", weights_of)
        .def("fields", fields_of)
        .def("save", save_model);
    nb::class_<Search>(module, "Search");
    module.def("find_builtin", find_builtin);
    module.def("parse_model", parse_model);
    module.def("model_of_geometry", model_of_geometry);
    module.def("make_search", make_search);
}
