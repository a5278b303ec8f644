#include "config.h"

#include "base/keep-error-private.h"
#include "layout/keep-loose-record-private.h"
#include "json/keep-json-private.h"

gboolean
keep_loose_record_has_member (const KeepKindLayout *kind, KeepJson key)
{
  for (char **name = kind->members; key.text != NULL && *name != NULL; name++)
    if (keep_key_is (key, *name, strlen (*name)))
      return TRUE;
  return FALSE;
}

/* Any other member would be saved as one of the object around it, and be gone from the record. */
gboolean
keep_loose_record_validate (const KeepKindLayout *kind, KeepJson record, GError **error)
{
  gboolean is_valid = keep_json_count (record) > 0;
  g_autofree char *names = NULL;

  for (KeepJsonIter iter = keep_json_iter (record); keep_json_iter_next (&iter);)
    is_valid &= keep_loose_record_has_member (kind, iter.key);
  if (is_valid)
    return TRUE;
  names = g_strjoinv (", ", kind->members);
  return keep_fail (error, KEEP_ERROR_INVALID,
                    _ ("The record in “%s” is made of the layout’s “members”, which are: %s"),
                    kind->name, names);
}

/* Makes the members in the text at @root those of @record, which is absent if it was removed.
 * Returns FALSE if the text has no object that they could go in. */
gboolean
keep_loose_record_write (const KeepKindLayout *kind,
                         KeepJson record,
                         KeepJson root,
                         KeepSplices *splices)
{
  KeepJson object = keep_json_lookup (root, kind->list);
  g_auto (KeepEntries) present = { 0 };

  if (keep_json_get_kind (object) != KEEP_JSON_OBJECT)
    return record.text == NULL;
  present = keep_entries_read (object);
  for (char **name = kind->members; *name != NULL; name++)
    {
      g_autofree char *key = keep_json_quote (*name);
      KeepJson old = keep_entries_find (&present, keep_json_wrap (key));
      KeepJson fresh = keep_json_member (record, *name);
      g_autofree char *old_text = keep_json_dup_strict (old);
      g_autofree char *fresh_text = keep_json_dup_strict (fresh);
      g_autofree char *spelling = NULL;

      if (g_strcmp0 (old_text, fresh_text) == 0)
        continue;
      if (fresh.text == NULL)
        keep_splices_remove (splices, object.text, old.text);
      else if (old.text == NULL)
        keep_splices_insert (splices, object.text, NULL, keep_json_wrap (key), fresh_text);
      else
        {
          /* A value that was edited in place still has the game's own white space. */
          spelling = strlen (fresh_text) < fresh.length
                         ? g_strndup (fresh.text, fresh.length)
                         : keep_json_dup_spaced_like (fresh_text, old);
          keep_splices_replace (splices, old, spelling);
        }
    }
  return TRUE;
}
