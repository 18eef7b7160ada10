/* Carries a video's sound to its copy, unchanged. One thread may read while another writes. */
#ifndef CLI_VIDEO_FFMPEG_SOUND_H
#define CLI_VIDEO_FFMPEG_SOUND_H

#include "io/video/ffmpeg/ffmpeg.h"

/* Has the source's tracks of sound read. `*sound` stays NULL if there are none. */
vks_status cli_open_sound(AVFormatContext *source, cli_sound **sound, vks_error *error);

/* Takes the packet's content if it belongs to one of them. False if memory ran out. */
bool cli_keep_sound(cli_sound *sound, AVPacket *packet);

/* Takes the first frame's stamp. The second then gives the seconds of sound before that frame. */
void cli_align_sound(cli_sound *sound, int64_t stamp, AVRational time_base);
double cli_sound_lead(const cli_sound *sound);

/* After the copy's stream of frames, and before its header. */
vks_status cli_add_sound_streams(const cli_sound *sound, AVFormatContext *copy, vks_error *error);

/* Writes what has been read so far. Gives FFmpeg's code. */
int cli_write_sound(cli_sound *sound, AVFormatContext *copy);

void cli_drop_sound(cli_sound *sound);
void cli_free_sound(cli_sound *sound);

#endif
