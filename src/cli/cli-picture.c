/* The options of the commands that draw. */

#include "config.h"

#include "cli-output.h"
#include "cli-picture.h"
#include "cli-room.h"

/* Without --size, a tile gets its own size in pixels, unless that makes more than this. */
#define USUAL_MOST_SIDE 2048

/* The options are those of -o, --rect and --size. */
gboolean
cli_parse_picture (
    const char *output, const char *rect, const char *size, CliPicture *picture, GError **error)
{
  *picture = (CliPicture){ 0 };
  /* This also keeps a slip from putting a picture over a room. */
  if (output == NULL || !keep_path_has_suffix (output, ".png"))
    return cli_fail_usage (error, _ ("Name the picture to write, with -o OUT.png"));
  if (size != NULL &&
      !g_ascii_string_to_signed (size, 10, 1, KEEP_MAX_PICTURE_SIDE, &picture->side, NULL))
    return cli_fail_usage (error,
                           _ ("--size: “%s” is not a number of pixels from 1 to the limit of %d"),
                           size, KEEP_MAX_PICTURE_SIDE);
  return rect == NULL || cli_parse_rect (rect, &picture->cells, error);
}

KeepView
cli_frame_picture (const CliPicture *picture, KeepSnapshot *snapshot)
{
  KeepProfile *profile = keep_snapshot_get_profile (snapshot);
  double natural = MAX ((double) picture->cells.width,
                        (double) picture->cells.height * keep_profile_get_aspect (profile)) *
                   keep_profile_get_tile_size (profile);

  return keep_view_fit_for_profile (
      profile, picture->cells,
      picture->side > 0 ? (int) picture->side : (int) CLAMP (natural + 0.5, 1, USUAL_MOST_SIDE));
}
