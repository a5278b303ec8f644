/* A three-way merge of JSON, in which whatever they did not change keeps our text. */

#include "config.h"

#include "diff/keep-conflict-private.h"
#include "diff/keep-merge-header-private.h"
#include "diff/keep-merge-lists-private.h"
#include "diff/keep-merge-private.h"
#include "diff/keep-merge-values-private.h"
#include "diff/keep-record-identity-private.h"
#include "profile/keep-profile-private.h"

static char *
dup_span (KeepJson value)
{
  return g_strndup (value.text, value.length);
}

/* Puts @text in place of our value in @container, or removes that if it is NULL. */
void
keep_splice_merged (KeepSplices *splices, KeepJson container, KeepJson ours, const char *text)
{
  if (text == NULL)
    keep_splices_remove (splices, container.text, ours.text);
  else if (!keep_json_same_text (ours, keep_json_wrap (text)))
    keep_splices_replace (splices, ours, text);
}

/* NULL unless the value is a stack. */
const char *
keep_merger_get_item (const KeepMerger *self, KeepJson value)
{
  return self->items != NULL ? g_hash_table_lookup (self->items, value.text) : NULL;
}

/* No layout describes what is nested in a value, so that is read as our format's entities are. */
KeepProfile *
keep_merger_get_own_profile (const KeepMerger *self)
{
  return keep_profile_has_games_layout (self->profile) ? self->profile->whole : self->profile;
}

static char *
merge_member (KeepMerger *self,
              const char *parent,
              const KeepJsonIter *member,
              const KeepEntries sides[3])
{
  KeepMergeValues values = { keep_entries_find (&sides[KEEP_BASE], member->key),
                             keep_entries_find (&sides[KEEP_OURS], member->key),
                             keep_entries_find (&sides[KEEP_THEIRS], member->key) };
  g_autofree char *pointer = keep_json_iter_dup_pointer (member, parent);

  if (self->record == NULL && *parent == '\0' && !keep_profile_has_games_layout (self->profile))
    return keep_merge_header_member (self, pointer, member->key, values);
  return keep_merge_value (self, pointer, member->key, values, KEEP_VALUE_MEMBER);
}

static void
merge_members (KeepMerger *self,
               const char *pointer,
               KeepJson ours,
               const KeepEntries sides[3],
               KeepSplices *splices)
{
  g_autoptr (GHashTable) removed = g_hash_table_new (NULL, NULL);

  for (KeepParty party = KEEP_OURS; party <= KEEP_THEIRS; party++)
    for (guint i = 0; i < sides[party].all->len; i++)
      {
        const KeepJsonIter *member = keep_entries_get (&sides[party], i);
        KeepJson own = keep_entries_find (&sides[KEEP_OURS], member->key);
        g_autofree char *text = NULL;

        if (keep_entries_find (&sides[party], member->key).text != member->value.text ||
            (party == KEEP_THEIRS && own.text != NULL))
          continue;
        text = merge_member (self, pointer, member, sides);
        if (own.text == NULL && text != NULL)
          keep_splices_insert (splices, ours.text, NULL, member->key, text);
        else if (text != NULL)
          keep_splice_merged (splices, ours, own, text);
        else if (own.text != NULL)
          g_hash_table_add (removed, (gpointer) own.text);
      }
  /* A repeated member goes each time, or an older value would come back. */
  for (guint i = 0; g_hash_table_size (removed) > 0 && i < sides[KEEP_OURS].all->len; i++)
    {
      const KeepJsonIter *member = keep_entries_get (&sides[KEEP_OURS], i);

      if (g_hash_table_contains (removed, keep_entries_find (&sides[KEEP_OURS], member->key).text))
        keep_splices_remove (splices, ours.text, member->value.text);
    }
}

/* NULL if they cannot be merged entry by entry. What both have added has an empty base. */
static char *
merge_containers (KeepMerger *self, const char *pointer, KeepMergeValues values)
{
  KeepEntries sides[] = { keep_entries_read (values.base), keep_entries_read (values.ours),
                          keep_entries_read (values.theirs) };
  g_autoptr (KeepSplices) splices = keep_splices_new (values.ours);
  gboolean is_object = keep_json_get_kind (values.ours) == KEEP_JSON_OBJECT;
  char *merged = NULL;

  if (is_object)
    merge_members (self, pointer, values.ours, sides, splices);
  if (is_object || keep_merge_list (self, pointer, values, sides, splices))
    merged = keep_splices_apply (splices, values.ours);
  for (gsize i = 0; i < G_N_ELEMENTS (sides); i++)
    keep_entries_clear (&sides[i]);
  return merged;
}

static gboolean
differ_at (KeepMergeValues values, const char *pointer)
{
  KeepJson ours = keep_layout_look_up (values.ours, pointer);

  return !keep_json_means_same (KEEP_JSON_NONE, ours, keep_layout_look_up (values.theirs, pointer));
}

/* Without an id or a place, only its texts tell which thing an object is. */
static gboolean
differ_in_text (KeepMergeValues values)
{
  g_auto (KeepEntries) theirs = keep_entries_read (values.theirs);

  for (KeepJsonIter iter = keep_json_iter (values.ours);
       keep_json_iter_next (&iter) && iter.key.text != NULL;)
    {
      KeepJson other = keep_entries_find (&theirs, iter.key);

      if (*iter.value.text == '"' && keep_json_get_kind (other) == KEEP_JSON_STRING &&
          !keep_json_means_same (iter.key, iter.value, other))
        return TRUE;
    }
  return FALSE;
}

/* Whether merging their fields would make a thing that neither side has. */
static gboolean
are_different_things (const KeepMerger *self,
                      const char *pointer,
                      KeepMergeValues values,
                      KeepValueRole role)
{
  gboolean is_record = self->record != NULL && *pointer == '\0';
  KeepProfile *profile = is_record ? self->profile : keep_merger_get_own_profile (self);
  KeepKind kind = is_record ? keep_record_get_kind (self->record) : KEEP_KIND_ENTITIES;
  const char *item = keep_merger_get_item (self, values.ours);

  if (g_strcmp0 (item, keep_merger_get_item (self, values.theirs)) != 0 ||
      (values.base.text != NULL && g_strcmp0 (item, keep_merger_get_item (self, values.base)) != 0))
    return TRUE;
  if (self->record == NULL && *pointer == '\0')
    return FALSE;
  if (differ_at (values, keep_profile_get_pointer (profile, kind, KEEP_ROLE_ID)) ||
      (!keep_profile_has_games_layout (self->profile) && differ_at (values, "/rv")))
    return TRUE;
  if (role == KEEP_VALUE_MEMBER && values.base.text != NULL)
    return FALSE;
  if (differ_at (values, keep_profile_get_pointer (profile, kind, KEEP_ROLE_TYPE)) ||
      (keep_records_differ_despite_id (profile, kind, values.ours, values.theirs) &&
       (keep_records_differ_despite_id (profile, kind, values.base, values.ours) ||
        keep_records_differ_despite_id (profile, kind, values.base, values.theirs))))
    return TRUE;
  if (values.base.text == NULL)
    return !self->joins_additions &&
           (role != KEEP_VALUE_MEMBER || item != NULL ||
            keep_profile_find_field (profile, kind, values.ours, KEEP_ROLE_ID).text != NULL);
  return !is_record && item == NULL &&
         keep_profile_find_field (profile, kind, values.ours, KEEP_ROLE_ID).text == NULL &&
         keep_profile_find_field (profile, kind, values.ours, KEEP_ROLE_X).text == NULL &&
         differ_in_text (values);
}

/* Whether either side's value has a pinned stack in it or, with @is_itself, is one. */
static gboolean
has_pinned (const KeepMerger *self, KeepMergeValues values, gboolean is_itself)
{
  for (guint i = 0; self->pinned != NULL && i < 2 * self->pinned->len; i++)
    {
      KeepJson value = i % 2 == 0 ? values.ours : values.theirs;
      guintptr offset = (guintptr) self->pinned->pdata[i / 2] - (guintptr) value.text;

      if (offset < (is_itself ? 1 : value.length))
        return TRUE;
    }
  return FALSE;
}

/* The merged text; NULL for none. */
char *
keep_merge_value (
    KeepMerger *self, const char *pointer, KeepJson key, KeepMergeValues values, KeepValueRole role)
{
  KeepJsonType type = keep_json_get_kind (values.ours);
  gboolean is_pinned = has_pinned (self, values, FALSE);
  gboolean they_changed = !keep_json_means_same (key, values.base, values.theirs);
  gboolean is_contested;
  gboolean is_whole;
  char *merged = NULL;

  if (!(they_changed || is_pinned) || keep_json_means_same (key, values.ours, values.theirs))
    return dup_span (values.ours);
  is_contested = they_changed && !keep_json_means_same (key, values.base, values.ours);
  /* An empty list or object of ours is replaced whole, so that their spacing is kept. */
  if (is_contested || is_pinned)
    is_whole = (is_contested && role == KEEP_VALUE_DOUBTFUL) || has_pinned (self, values, TRUE) ||
               are_different_things (self, pointer, values, role);
  else
    is_whole = values.ours.length == 2 && *pointer != '\0';
  if (!is_whole && type >= KEEP_JSON_ARRAY && type == keep_json_get_kind (values.theirs) &&
      (values.base.text == NULL || type == keep_json_get_kind (values.base)))
    merged = merge_containers (self, pointer, values);
  if (merged != NULL)
    return merged;
  if (is_contested)
    keep_merger_add_value_conflict (self, pointer, values.ours, values.theirs,
                                    role == KEEP_VALUE_DOUBTFUL ? KEEP_CONFLICT_DOUBT
                                                                : KEEP_CONFLICT_VALUE);
  if (is_contested && is_pinned)
    keep_merger_say_goods_were_kept (self);
  if (is_pinned)
    return dup_span (keep_merger_takes_their_goods (self) ? values.theirs : values.ours);
  return dup_span (is_contested && !keep_merger_takes_theirs (self) ? values.ours : values.theirs);
}
