#include "config.h"

#include <xxhash.h>

#include "diff/keep-record-identity-private.h"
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

/* A digest of the record's key in an object, which only one record can have; 1 for a kind with a
 * single record; else 0. */
guint64
keep_record_digest_key (const KeepRecord *self, KeepProfile *profile)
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
  return keep_record_digest_id (self, profile) != 0 || keep_record_digest_key (self, profile) != 0;
}

/* A digest of the record's content without its position. */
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
KeepRecordTraits
keep_record_get_traits (const KeepRecord *self, KeepProfile *profile, GHashTable *items)
{
  KeepJson json = keep_record_get_json (self);
  const char *item = items != NULL ? g_hash_table_lookup (items, json.text) : NULL;
  gboolean may_be_list = item != NULL || keep_profile_has_games_layout (profile);
  guint64 of_item = item != NULL ? digest_text (item, 0) : 0;
  KeepRecordTraits traits = { TRUE };
  g_autofree char *type = NULL;
  KeepPart part;

  if (keep_json_get_kind (json) < (may_be_list ? KEEP_JSON_ARRAY : KEEP_JSON_OBJECT) ||
      keep_record_is_identified (self, profile))
    return (KeepRecordTraits){ FALSE };
  if (items == NULL)
    keep_profile_foreach_stack (profile, keep_record_get_kind (self), json, note_own_item,
                                &of_item);
  keep_record_find_part (self, profile, "", &part);
  type = item == NULL ? keep_part_dup_type (&part) : NULL;
  traits.has_type = type != NULL;
  traits.owner = keep_json_digest (find_field (self, profile, KEEP_ROLE_OWNER), NULL);
  traits.is_placed = part.is_placed;
  traits.place[0] = part.x + 0.0;
  traits.place[1] = part.y + 0.0;
  traits.components = traits.type = digest_text (type, of_item);
  for (KeepJsonIter iter = keep_json_iter (json); keep_json_iter_next (&iter);)
    traits.components += keep_json_digest (iter.key, NULL);
  return traits;
}

/* A digest in which an empty value, a zero and a missing member all count as 0. @left_out is
 * a set of the starts of values, or NULL. */
guint64
keep_digest_traits (KeepJson value, GHashTable *left_out, gboolean with_numbers)
{
  KeepJsonType type = keep_json_get_kind (value);
  guint64 digest = 0;
  double number;

  if (type <= KEEP_JSON_NULL || keep_json_is_string (value, "") ||
      (left_out != NULL && g_hash_table_contains (left_out, value.text)) ||
      (type == KEEP_JSON_NUMBER &&
       (!with_numbers || (keep_json_get_double (value, &number) && number == 0))))
    return 0;
  if (type < KEEP_JSON_ARRAY)
    return keep_json_digest (value, NULL);
  for (KeepJsonIter iter = keep_json_iter (value); keep_json_iter_next (&iter);)
    {
      guint64 inner = keep_digest_traits (iter.value, left_out, with_numbers);

      if (inner != 0)
        digest += XXH3_64bits_withSeed (&inner, sizeof inner, keep_json_digest (iter.key, NULL));
    }
  return digest;
}

static gboolean
differ_in (const KeepPart parts[2], KeepRole role)
{
  return !keep_json_means_same (
      KEEP_JSON_NONE, keep_profile_find_field (parts->profile, parts->kind, parts[0].json, role),
      keep_profile_find_field (parts->profile, parts->kind, parts[1].json, role));
}

/* An entity's type may be only its first component, which the other can have further down. */
static gboolean
differ_in_type (const KeepPart parts[2])
{
  g_autofree char *first = keep_part_dup_type (&parts[0]);
  g_autofree char *second = keep_part_dup_type (&parts[1]);

  return differ_in (parts, KEEP_ROLE_TYPE) ||
         (parts->kind == KEEP_KIND_ENTITIES && first != NULL && second != NULL &&
          !g_str_equal (first, second) && keep_json_member (parts[1].json, first).text == NULL &&
          keep_json_member (parts[0].json, second).text == NULL);
}

/* Whether two records that have one id are different things all the same: they are of other types,
 * or have other owners in other places. Entities are exempt from the second test, since a new owner
 * may move one. */
gboolean
keep_records_differ_despite_id (KeepProfile *profile, KeepKind kind, KeepJson a, KeepJson b)
{
  const KeepPart parts[] = { { a, "", kind, .profile = profile },
                             { b, "", kind, .profile = profile } };

  if (a.text == NULL || b.text == NULL || kind == KEEP_KIND_PLAYERS ||
      keep_profile_find_field (profile, kind, a, KEEP_ROLE_ID).text == NULL)
    return FALSE;
  return differ_in_type (parts) ||
         (kind != KEEP_KIND_ENTITIES && differ_in (parts, KEEP_ROLE_OWNER) &&
          (differ_in (parts, KEEP_ROLE_X) || differ_in (parts, KEEP_ROLE_Y) ||
           differ_in (parts, KEEP_ROLE_POSITION)));
}
