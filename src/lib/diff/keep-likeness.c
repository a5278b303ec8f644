#include "config.h"

#include <xxhash.h>

#include "diff/keep-likeness-private.h"
#include "layout/keep-game-text-private.h"
#include "profile/keep-profile-private.h"
#include "json/keep-json-private.h"

static KeepJson
find_field (const KeepRecord *self, KeepProfile *profile, KeepRole role)
{
  return keep_profile_find_field (profile, keep_record_get_kind (self), keep_record_get_json (self),
                                  role);
}

/* 0 without an id. The ids 7 and "7" differ. */
guint64
keep_record_digest_id (const KeepRecord *self, KeepProfile *profile)
{
  KeepJson id = find_field (self, profile, KEEP_ROLE_ID);
  KeepJsonType type = keep_json_get_kind (id);

  return type == KEEP_JSON_NUMBER || type == KEEP_JSON_STRING ? keep_json_digest (id, NULL) : 0;
}

/* A seat holds one record only: a key, or the member where a game keeps one alone. 0 for none. */
guint64
keep_record_digest_seat (const KeepRecord *self, KeepProfile *profile)
{
  const KeepKindLayout *kind = profile->layout->kinds->pdata[keep_record_get_kind (self)];
  KeepJson json = keep_record_get_json (self);
  KeepJson key;

  if (!keep_profile_has_games_layout (profile))
    return 0;
  if (!kind->step->is_in_bulk)
    return 1;
  key = keep_json_member (json, KEEP_KEY_MEMBER);
  return key.text != NULL ? keep_json_digest (key, NULL) +
                                keep_json_digest (keep_json_member (json, KEEP_LIST_MEMBER), NULL)
                          : 0;
}

gboolean
keep_record_is_identified (const KeepRecord *self, KeepProfile *profile)
{
  return keep_record_digest_id (self, profile) != 0 || keep_record_digest_seat (self, profile) != 0;
}

/* All that it means but its position. */
guint64
keep_record_digest_unplaced (const KeepRecord *self, KeepProfile *profile)
{
  KeepKind kind = keep_record_get_kind (self);
  KeepJson json = keep_record_get_json (self);
  const char *own = keep_part_get_position_pointer (&(KeepPart){ json, "", kind }, profile);
  g_autofree char *text = NULL;

  if (!keep_profile_has_games_layout (profile))
    return keep_json_digest (json, keep_json_lookup (json, own).text);
  text = keep_record_dup_unmarked (json);
  for (KeepRole role = KEEP_ROLE_X; role <= KEEP_ROLE_POSITION; role++)
    {
      KeepJson value = keep_profile_find_field (profile, kind, keep_json_wrap (text), role);
      g_autofree char *placed = value.text != NULL ? g_steal_pointer (&text) : NULL;

      if (placed != NULL)
        text = keep_json_replace (keep_json_wrap (placed), value, "0");
    }
  return keep_json_digest (keep_json_wrap (text), NULL);
}

static guint64
digest_text (const char *text, guint64 seed)
{
  return XXH3_64bits_withSeed (text, text != NULL ? strlen (text) : 0, seed);
}

static void
note_own_item (const KeepStack *stack, gpointer digest)
{
  if (*stack->pointer == '\0')
    *(guint64 *) digest = digest_text (stack->item, 0);
}

/* Stacks are told apart by their item. @items is as for keep_match_elements(), or NULL. */
KeepLikeness
keep_record_study (const KeepRecord *self, KeepProfile *profile, GHashTable *items)
{
  KeepJson json = keep_record_get_json (self);
  const char *item = items != NULL ? g_hash_table_lookup (items, json.text) : NULL;
  gboolean may_be_list = item != NULL || keep_profile_has_games_layout (profile);
  guint64 of_item = item != NULL ? digest_text (item, 0) : 0;
  KeepLikeness likeness = { TRUE };
  g_autofree char *type = NULL;
  KeepPart part;

  if (keep_json_get_kind (json) < (may_be_list ? KEEP_JSON_ARRAY : KEEP_JSON_OBJECT) ||
      keep_record_is_identified (self, profile))
    return (KeepLikeness){ FALSE };
  if (items == NULL)
    keep_profile_foreach_stack (profile, keep_record_get_kind (self), json, note_own_item,
                                &of_item);
  keep_record_find_part (self, profile, "", &part);
  type = item == NULL ? keep_part_dup_type (&part) : NULL;
  likeness.is_placed = part.is_placed;
  likeness.place[0] = part.x + 0.0;
  likeness.place[1] = part.y + 0.0;
  likeness.components = likeness.type = digest_text (type, of_item);
  for (KeepJsonIter iter = keep_json_iter (json); keep_json_iter_next (&iter);)
    likeness.components += keep_json_digest (iter.key, NULL);
  return likeness;
}
