#include "io/video/ffmpeg/sound.h"

#include <libavutil/avstring.h>

/* Beyond these, stamps have started again, as where recordings were joined. */
enum { MAX_SECONDS_BACK = 1, MAX_SECONDS_APART = 3600 };

typedef struct track {
    int source_index, disposition;
    AVCodecParameters *codec;
    AVDictionary *tags;
    AVRational time_base;
    int64_t shift, next_stamp; /* From the source's stamps to the copy's, in `time_base`. */
    int64_t last_written;      /* In the copy's time base. */
    bool has_begun;
} track;

typedef struct queued {
    struct queued *next;
    AVPacket *packet; /* Its stream_index is that of its track. */
} queued;

struct cli_sound {
    int64_t origin; /* In AV_TIME_BASE. */
    double lead;
    pthread_mutex_t lock;
    queued *first, *last;
    bool dropped;
    int track_count;
    track tracks[];
};

/* A phone may add a second track in a codec that FFmpeg does not know. */
static bool is_sound(const AVStream *stream) {
    return stream->codecpar->codec_type == AVMEDIA_TYPE_AUDIO &&
           stream->codecpar->codec_id != AV_CODEC_ID_NONE && stream->codecpar->sample_rate > 0;
}

/* Other tags are left behind, since they may tell where and when it was recorded. */
static bool add_track(cli_sound *sound, AVStream *stream) {
    track *added = &sound->tracks[sound->track_count++];
    *added = (track){.source_index = stream->index,
                     .disposition = stream->disposition,
                     .codec = avcodec_parameters_alloc(),
                     .time_base = stream->time_base,
                     .shift = -av_rescale_q(sound->origin, AV_TIME_BASE_Q, stream->time_base)};
    stream->discard = AVDISCARD_DEFAULT;
    const AVDictionaryEntry *language = av_dict_get(stream->metadata, "language", NULL, 0);
    return added->codec && avcodec_parameters_copy(added->codec, stream->codecpar) >= 0 &&
           (!language || av_dict_set(&added->tags, "language", language->value, 0) >= 0);
}

vks_status cli_open_sound(AVFormatContext *source, cli_sound **sound, vks_error *error) {
    size_t count = 0;
    for (unsigned i = 0; i < source->nb_streams; i++)
        count += is_sound(source->streams[i]);
    if (count == 0)
        return VKS_OK;
    cli_sound *opened = *sound = av_mallocz(sizeof *opened + count * sizeof(track));
    CLI_REQUIRE_MEMORY(error, opened);
    opened->origin = source->start_time == AV_NOPTS_VALUE ? 0 : source->start_time;
    opened->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    for (unsigned i = 0; i < source->nb_streams; i++)
        if (is_sound(source->streams[i]))
            CLI_REQUIRE_MEMORY(error, add_track(opened, source->streams[i]));
    return VKS_OK;
}

static void free_queue(queued *entry) {
    for (queued *next; entry; entry = next) {
        next = entry->next;
        av_packet_free(&entry->packet);
        av_free(entry);
    }
}

bool cli_keep_sound(cli_sound *sound, AVPacket *packet) {
    int index = 0;
    while (index < sound->track_count && sound->tracks[index].source_index != packet->stream_index)
        index++;
    if (index == sound->track_count)
        return true;
    queued *entry = av_mallocz(sizeof *entry);
    if (!entry || !(entry->packet = av_packet_alloc())) {
        av_free(entry);
        return false;
    }
    av_packet_move_ref(entry->packet, packet);
    entry->packet->stream_index = index;
    (void)pthread_mutex_lock(&sound->lock);
    if (sound->dropped)
        free_queue(entry);
    else
        sound->last = *(sound->first ? &sound->last->next : &sound->first) = entry;
    (void)pthread_mutex_unlock(&sound->lock);
    return true;
}

void cli_align_sound(cli_sound *sound, int64_t stamp, AVRational time_base) {
    const double lead = (double)stamp * av_q2d(time_base) - (double)sound->origin / AV_TIME_BASE;
    sound->lead = stamp != AV_NOPTS_VALUE && lead > 0 && lead <= MAX_SECONDS_APART ? lead : 0;
}

double cli_sound_lead(const cli_sound *sound) {
    return sound->lead;
}

vks_status cli_add_sound_streams(const cli_sound *sound, AVFormatContext *copy, vks_error *error) {
    for (const track *at = sound->tracks; at < sound->tracks + sound->track_count; at++) {
        if (avformat_query_codec(copy->oformat, at->codec->codec_id, FF_COMPLIANCE_NORMAL) == 0)
            return CLI_ERROR(error, VKS_UNSUPPORTED,
                             "this kind of file cannot hold the video's sound (%s); name it .mkv",
                             avcodec_get_name(at->codec->codec_id));
        AVStream *stream = avformat_new_stream(copy, NULL);
        CLI_REQUIRE_MEMORY(error, stream &&
                                      avcodec_parameters_copy(stream->codecpar, at->codec) >= 0 &&
                                      av_dict_copy(&stream->metadata, at->tags, 0) >= 0);
        stream->codecpar->codec_tag = 0;
        /* AVI's writer would take MP3's block size for that of its samples. */
        if (at->codec->codec_id == AV_CODEC_ID_MP3 || at->codec->codec_id == AV_CODEC_ID_AC3)
            stream->codecpar->block_align = 0;
        stream->time_base = at->time_base;
        stream->disposition = at->disposition;
    }
    return VKS_OK;
}

/* Matroska's reader takes Opus's delay off the stamps, and before FFmpeg 6 its writer did not put
 * it back. */
static int64_t lost_delay(const track *own, const AVFormatContext *copy) {
    if (LIBAVFORMAT_VERSION_MAJOR >= 60 || own->codec->codec_id != AV_CODEC_ID_OPUS ||
        !av_match_name(copy->oformat->name, "matroska,webm"))
        return 0;
    return av_rescale_q(own->codec->initial_padding, (AVRational){1, 48000}, own->time_base);
}

static void restamp(track *own, AVPacket *packet, const AVFormatContext *copy) {
    const double step = ((double)packet->dts + (double)own->shift - (double)own->next_stamp) *
                        av_q2d(own->time_base);
    const bool usable = packet->dts != AV_NOPTS_VALUE && step <= MAX_SECONDS_APART &&
                        step >= (own->has_begun ? -MAX_SECONDS_BACK : -MAX_SECONDS_APART);
    if (!usable && packet->dts != AV_NOPTS_VALUE)
        own->shift = av_sat_sub64(own->next_stamp, packet->dts);
    packet->dts = usable ? packet->dts + own->shift : own->next_stamp;
    own->next_stamp = av_sat_add64(packet->dts, packet->duration);
    packet->dts = av_sat_add64(packet->dts, lost_delay(own, copy));
    av_packet_rescale_ts(packet, own->time_base, copy->streams[packet->stream_index]->time_base);
    if (own->has_begun && packet->dts <= own->last_written)
        packet->dts = own->last_written + 1;
    own->last_written = packet->pts = packet->dts;
    own->has_begun = true;
}

static queued *take_queue(cli_sound *sound, bool for_good) {
    (void)pthread_mutex_lock(&sound->lock);
    queued *first = sound->first;
    sound->first = NULL;
    sound->dropped |= for_good;
    (void)pthread_mutex_unlock(&sound->lock);
    return first;
}

int cli_write_sound(cli_sound *sound, AVFormatContext *copy) {
    queued *first = take_queue(sound, false);
    int code = 0;
    for (const queued *entry = first; entry && code >= 0; entry = entry->next) {
        AVPacket *packet = entry->packet;
        track *own = &sound->tracks[packet->stream_index++];
        restamp(own, packet, copy);
        packet->pos = -1;
        code = av_interleaved_write_frame(copy, packet);
    }
    free_queue(first);
    return code;
}

void cli_drop_sound(cli_sound *sound) {
    free_queue(take_queue(sound, true));
}

void cli_free_sound(cli_sound *sound) {
    if (!sound)
        return;
    free_queue(sound->first);
    for (int i = 0; i < sound->track_count; i++) {
        avcodec_parameters_free(&sound->tracks[i].codec);
        av_dict_free(&sound->tracks[i].tags);
    }
    av_free(sound);
}
