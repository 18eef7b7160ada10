// From Python's values to the library's. The library checks what they mean.
#include "support.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

namespace {

[[noreturn]] void refuse(PyObject *kind, const char *name, nb::handle value, const char *wanted) {
    PyErr_Clear();
    PyErr_Format(kind, "%s is %.80R; it must be %s", name, value.ptr(), wanted);
    throw nb::python_error();
}

template <class Integer> Integer to_integer(const char *name, nb::handle value) {
    const nb::object index = nb::steal(PyNumber_Index(value.ptr()));
    if (!index.is_valid())
        refuse(PyExc_TypeError, name, value, "an integer");
    Integer integer = 0;
    if (!nb::try_cast(index, integer)) {
        using limits = std::numeric_limits<Integer>;
        const std::string range = index < nb::int_(0) ? "at least " + std::to_string(limits::min())
                                                      : "at most " + std::to_string(limits::max());
        refuse(PyExc_ValueError, name, value, range.c_str());
    }
    return integer;
}

void to_integers(const char *name, nb::handle value, std::initializer_list<int32_t *> fields,
                 const char *wanted) {
    if (PySequence_Size(value.ptr()) != static_cast<Py_ssize_t>(fields.size()))
        refuse(PyExc_TypeError, name, value, wanted);
    size_t index = 0;
    for (int32_t *field : fields) {
        const std::string item = name + ("[" + std::to_string(index) + "]");
        *field = to_integer<int32_t>(item.c_str(), nb::object(value[index++]));
    }
}

} // namespace

nb::str decode(const char *text) {
    const auto length = static_cast<Py_ssize_t>(std::strlen(text));
    return nb::steal<nb::str>(PyUnicode_DecodeUTF8(text, length, "replace"));
}

void Settings::convert(const char *, nb::handle value, bool &field) {
    field = static_cast<bool>(nb::bool_(value));
}

void Settings::convert(const char *name, nb::handle value, uint8_t &field) {
    field = to_integer<uint8_t>(name, value);
}

void Settings::convert(const char *name, nb::handle value, int32_t &field) {
    field = to_integer<int32_t>(name, value);
}

void Settings::convert(const char *name, nb::handle value, uint32_t &field) {
    field = to_integer<uint32_t>(name, value);
}

void Settings::convert(const char *name, nb::handle value, double &field) {
    if (!nb::try_cast(value, field))
        refuse(PyExc_TypeError, name, value, "a number");
}

void Settings::convert(const char *name, nb::handle value, float &field) {
    double number = 0;
    convert(name, value, number);
    field = static_cast<float>(number);
}

void Settings::convert(const char *name, nb::handle value, vks_size &field) {
    if (PyIndex_Check(value.ptr()) && !PySequence_Check(value.ptr()))
        field.width = field.height = to_integer<int32_t>(name, value);
    else
        to_integers(name, value, {&field.width, &field.height}, "(width, height)");
}

void Settings::convert(const char *name, nb::handle value, vks_rect &field) {
    to_integers(name, value, {&field.x, &field.y, &field.width, &field.height},
                "(x, y, width, height)");
}

void Settings::convert(const char *, nb::handle value, vks_switch &field) {
    field = nb::bool_(value) ? VKS_SWITCH_ON : VKS_SWITCH_OFF;
}

// The text lives as long as the dict.
void Settings::convert(const char *name, nb::handle value, const char *&field) {
    if (!nb::try_cast(value, field))
        refuse(PyExc_TypeError, name, value, "a string");
}

vks_frame frame_of(const Pixels &pixels, bool bgr) {
    const auto side = [&](size_t axis) {
        return static_cast<int32_t>(std::min<size_t>(pixels.shape(axis), INT32_MAX));
    };
    switch (pixels.shape(2)) {
    case 1:
        return vks_pixel_frame(side(1), side(0), VKS_FORMAT_GREY8);
    case 3:
        return vks_pixel_frame(side(1), side(0), bgr ? VKS_FORMAT_BGR8 : VKS_FORMAT_RGB8);
    case 4:
        return vks_pixel_frame(side(1), side(0), bgr ? VKS_FORMAT_BGRA8 : VKS_FORMAT_RGBA8);
    default:
        throw nb::value_error("an image must have 1, 3 or 4 channels");
    }
}
