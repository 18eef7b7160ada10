/* The native methods of Session.java. They look up no class, method
 * or field by name, so an app's shrinker needs no rule beyond its usual one for native methods. */
#include "session.h"

#include <jni.h>
#include <stdio.h>

#define NATIVE(type, name, ...)                                                                    \
    JNIEXPORT type JNICALL Java_vksight_Session_##name(__VA_ARGS__);                               \
    JNIEXPORT type JNICALL Java_vksight_Session_##name(__VA_ARGS__)

enum { BUILT_IN, HAS_THRESHOLD, MIN_HEIGHT, MAX_HEIGHT, TRACKS, CHOICE_WORDS };
enum { WIDTH, HEIGHT, ROTATION, MIRROR, FIRST_STRIDE, LAYOUT_WORDS = FIRST_STRIDE + 2 * 3 };
enum { HEADER_WORDS = 3, BOX_WORDS = 5, TRACK_WORDS = 9 };

/* Java decodes the message, since JNI would abort on bytes of a damaged file that are no UTF-8. */
static void report(JNIEnv *env, jbyteArray failure, const vks_error *error) {
    if ((*env)->ExceptionCheck(env))
        return;
    const jbyte status = (jbyte)error->status;
    (*env)->SetByteArrayRegion(env, failure, 0, 1, &status);
    if (!(*env)->ExceptionCheck(env))
        (*env)->SetByteArrayRegion(env, failure, 1, (jsize)strlen(error->message) + 1,
                                   (const jbyte *)error->message);
}

static session *session_of(jlong handle) {
    return (session *)(intptr_t)handle; // NOLINT(performance-no-int-to-ptr)
}

static const vks_model *find_model(const char *name, vks_error *error) {
    const vks_model *model = vks_model_find_builtin(name);
    error->status = VKS_INVALID_ARGUMENT;
    (void)snprintf(error->message, sizeof error->message,
                   "no model is named '%.200s'; there are pedestrians, faces and people", name);
    return model;
}

NATIVE(jlong, nativeOpen, JNIEnv *env, jclass type, jbyteArray model, jintArray choices,
       jfloat threshold, jbyteArray failure) {
    (void)type;
    jint words[CHOICE_WORDS];
    (*env)->GetIntArrayRegion(env, choices, 0, CHOICE_WORDS, words);
    if ((*env)->ExceptionCheck(env))
        return 0;
    const size_t size = (size_t)(*env)->GetArrayLength(env, model);
    jbyte *bytes = (*env)->GetByteArrayElements(env, model, NULL);
    if (!bytes)
        return 0;
    vks_error error;
    vks_model *parsed = NULL;
    session_settings settings = {.threshold = words[HAS_THRESHOLD] ? &threshold : NULL,
                                 .min_height = words[MIN_HEIGHT],
                                 .max_height = words[MAX_HEIGHT],
                                 .tracks = words[TRACKS] != 0};
    if (words[BUILT_IN])
        settings.model = find_model((const char *)bytes, &error);
    else if (vks_model_parse(bytes, size, &parsed, &error) == VKS_OK)
        settings.model = parsed;
    (*env)->ReleaseByteArrayElements(env, model, bytes, JNI_ABORT);
    session *opened = NULL;
    if (!settings.model || session_open(&settings, &opened, &error) != VKS_OK)
        report(env, failure, &error);
    vks_model_destroy(parsed);
    return (jlong)(intptr_t)opened;
}

/* The array of buffers keeps their memory alive during the call. */
static bool read_frame(JNIEnv *env, jintArray layout, jobjectArray buffers, session_frame *given) {
    jint words[LAYOUT_WORDS];
    const jsize count = (*env)->GetArrayLength(env, buffers);
    (*env)->GetIntArrayRegion(env, layout, 0, FIRST_STRIDE + 2 * count, words);
    if ((*env)->ExceptionCheck(env))
        return false;
    given->frame = (vks_frame){.width = words[WIDTH],
                               .height = words[HEIGHT],
                               .format = count == 1 ? VKS_FORMAT_RGBA8 : VKS_FORMAT_NV12,
                               .rotation = (uint32_t)words[ROTATION],
                               .mirror = words[MIRROR] != 0};
    given->plane_count = (uint32_t)count;
    for (jsize i = 0; i < count; i++) {
        jobject buffer = (*env)->GetObjectArrayElement(env, buffers, i);
        if ((*env)->ExceptionCheck(env))
            return false;
        given->planes[i] = (vks_plane){.data = (*env)->GetDirectBufferAddress(env, buffer),
                                       .size = (size_t)(*env)->GetDirectBufferCapacity(env, buffer),
                                       .row_stride = (uint32_t)words[FIRST_STRIDE + 2 * i],
                                       .pixel_stride = (uint32_t)words[FIRST_STRIDE + 2 * i + 1]};
    }
    return true;
}

static jint bits_of(float value) {
    jint bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static jint *put_box(jint *next, const vks_box *box) {
    const jint words[BOX_WORDS] = {box->x, box->y, box->width, box->height, bits_of(box->score)};
    memcpy(next, words, sizeof words);
    return next + BOX_WORDS;
}

static jint *put_track(jint *next, const vks_timed_track *track) {
    next = put_box(next, &track->box);
    *next++ = (jint)track->id;
    *next++ = bits_of(track->velocity_x);
    *next++ = bits_of(track->velocity_y);
    *next++ = bits_of(track->unseen);
    return next;
}

/* Of `tracking`, or of `found` if that is NULL. On failure, an exception is pending. */
static jintArray make_results(JNIEnv *env, const vks_detections *found,
                              const vks_tracking *tracking) {
    const uint32_t count = tracking ? tracking->count : found->count;
    const uint32_t length = HEADER_WORDS + count * (tracking ? TRACK_WORDS : BOX_WORDS);
    jintArray results = (*env)->NewIntArray(env, (jsize)length);
    jint *words = results ? (*env)->GetIntArrayElements(env, results, NULL) : NULL;
    if (!words)
        return NULL;
    const vks_size size = tracking ? tracking->frame_size : found->frame_size;
    jint *next = words;
    *next++ = size.width;
    *next++ = size.height;
    *next++ = (found && found->list->truncated) || (tracking && tracking->truncated);
    for (uint32_t i = 0; i < count; i++)
        next = tracking ? put_track(next, &tracking->tracks[i]) : put_box(next, &found->boxes[i]);
    (*env)->ReleaseIntArrayElements(env, results, words, 0);
    return results;
}

NATIVE(jintArray, nativeDetect, JNIEnv *env, jclass type, jlong handle, jintArray layout,
       jobjectArray buffers, jbyteArray failure) {
    (void)type;
    session_frame given;
    if (!read_frame(env, layout, buffers, &given))
        return NULL;
    vks_error error;
    const vks_detections *found = NULL;
    if (session_detect(session_of(handle), &given, &found, &error) == VKS_OK)
        return make_results(env, found, NULL);
    report(env, failure, &error);
    return NULL;
}

NATIVE(jintArray, nativeTrack, JNIEnv *env, jclass type, jlong handle, jintArray layout,
       jobjectArray buffers, jdouble seconds, jbyteArray failure) {
    (void)type;
    session_frame given;
    if (!read_frame(env, layout, buffers, &given))
        return NULL;
    vks_error error;
    const vks_tracking *tracking = NULL;
    if (session_track(session_of(handle), &given, seconds, &tracking, &error) == VKS_OK)
        return make_results(env, tracking->detections, tracking);
    report(env, failure, &error);
    return NULL;
}

NATIVE(void, nativeCut, JNIEnv *env, jclass type, jlong handle) {
    (void)env, (void)type;
    session_cut(session_of(handle));
}

NATIVE(void, nativeClose, JNIEnv *env, jclass type, jlong handle) {
    (void)env, (void)type;
    session_close(session_of(handle));
}
