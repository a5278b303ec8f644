#include "config.h"

#include <float.h>
#include <math.h>

#include "edit/keep-transaction-private.h"
#include "host/keep-positions-private.h"
#include "model/keep-part.h"
#include "profile/keep-profile-private.h"
#include "json/keep-json-private.h"

/* A record's x, its y, or the one text that holds both, by @role. */
static KeepJson
find_coordinate (KeepProfile *profile, KeepKind kind, KeepJson json, KeepRole role)
{
  return role == KEEP_ROLE_POSITION
             ? keep_layout_look_up (
                   json, keep_part_find_position_text (&(KeepPart){ json, "", kind }, profile))
             : keep_profile_find_field (profile, kind, json, role);
}

/* The text of a record of @kind, moved by so many tiles. */
static char *
dup_moved (KeepProfile *profile, KeepKind kind, KeepJson json, double dx, double dy, GError **error)
{
  KeepPart part = { json, "", kind, .profile = profile };
  double place[2];

  part.is_placed =
      (dx != 0 || dy != 0) &&
      (keep_read_position_text (find_coordinate (profile, kind, json, KEEP_ROLE_POSITION), place) ||
       (keep_json_get_double (find_coordinate (profile, kind, json, KEEP_ROLE_X), place) &&
        keep_json_get_double (find_coordinate (profile, kind, json, KEEP_ROLE_Y), place)));
  return keep_part_dup_moved (&part, profile, dx, dy, error);
}

/* A game that shifts positions itself may round them otherwise than we do. That error grows with
 * @reach, the size of the shift. */
static gboolean
is_same_place (KeepJson a, KeepJson b, double reach)
{
  double first;
  double second;

  if (!keep_json_get_double (a, &first) || !keep_json_get_double (b, &second))
    return keep_json_same_text (a, b);
  return fabs (first - second) <= (reach > 0 ? 2 * DBL_EPSILON * (reach + fabs (first)) : 0);
}

/* Returns @given, moved by @shift tiles to where it is stored. A coordinate that the game has not
 * changed keeps the text that it has in @stored, which may be absent. */
char *
keep_dup_shifted_record (KeepProfile *profile,
                         KeepKind kind,
                         KeepJson given,
                         KeepJson stored,
                         const double shift[2],
                         GError **error)
{
  char *text = dup_moved (profile, kind, given, shift[0], shift[1], error);
  g_autofree char *shown =
      stored.text != NULL ? dup_moved (profile, kind, stored, -shift[0], -shift[1], NULL) : NULL;
  double reach =
      (fabs (shift[0]) + fabs (shift[1])) * keep_profile_get_units_per_tile (profile, kind);

  for (KeepRole role = KEEP_ROLE_X; text != NULL && shown != NULL && role <= KEEP_ROLE_POSITION;
       role++)
    {
      KeepJson old = find_coordinate (profile, kind, stored, role);
      KeepJson fresh = find_coordinate (profile, kind, keep_json_wrap (text), role);
      g_autofree char *spelling = NULL;
      g_autofree char *moved = NULL;

      if (old.text == NULL || fresh.text == NULL || keep_json_same_text (old, fresh) ||
          !is_same_place (find_coordinate (profile, kind, given, role),
                          find_coordinate (profile, kind, keep_json_wrap (shown), role), reach))
        continue;
      spelling = g_strndup (old.text, old.length);
      moved = text;
      text = keep_json_replace (keep_json_wrap (moved), fresh, spelling);
    }
  return text;
}
