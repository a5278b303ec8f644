#include "config.h"

#include "base/keep-error-private.h"
#include "profile/keep-profile-edit.h"
#include "profile/keep-profile-private.h"
#include "json/keep-json-private.h"
#include "json/keep-scanner-private.h"
#include "json/keep-schema-private.h"
#include "json/keep-splices-private.h"

/* Rooms that had no profile keep all that the built-in one gave them. */
#define FIRST_TEXT "{\n  \"builtIn\": [\"tiles\", \"sprites\", \"blueprints\"]\n}\n"

struct _KeepProfileEdit
{
  char *label;
  GBytes *start;       /* NULL if there was no profile */
  GBytes *first;       /* the start, or what stands in for none */
  KeepJson first_root; /* absent if that is no JSON object */
  char *root;          /* the object as it is now, without what lies around it in the file */
  GError *error;
};

/* @text is NULL where there is no profile yet. @label names the step, as in "Add Tileset". */
KeepProfileEdit *
keep_profile_edit_new (GBytes *text, const char *label)
{
  KeepProfileEdit *self = g_new0 (KeepProfileEdit, 1);
  KeepJson root;

  self->label = g_strdup (label);
  self->start = text != NULL ? g_bytes_ref (text) : NULL;
  self->first =
      text != NULL ? g_bytes_ref (text) : g_bytes_new_static (FIRST_TEXT, strlen (FIRST_TEXT));
  if (!keep_json_parse_file (self->first, &root, &self->error))
    g_prefix_error (&self->error, "%s:", KEEP_PROFILE_FILE_NAME);
  else if (keep_json_get_kind (root) != KEEP_JSON_OBJECT)
    keep_set_error (&self->error, KEEP_ERROR_PROFILE, _ ("A profile must be a JSON object"));
  else
    {
      self->first_root = root;
      self->root = g_strndup (root.text, root.length);
    }
  return self;
}

void
keep_profile_edit_free (KeepProfileEdit *self)
{
  g_free (self->label);
  g_clear_pointer (&self->start, g_bytes_unref);
  g_bytes_unref (self->first);
  g_free (self->root);
  g_clear_error (&self->error);
  g_free (self);
}

const char *
keep_profile_edit_get_label (const KeepProfileEdit *self)
{
  return self->label;
}

GBytes *
keep_profile_edit_get_start (const KeepProfileEdit *self)
{
  return self->start;
}

gboolean
keep_profile_edit_is_empty (const KeepProfileEdit *self)
{
  return keep_json_same_text (self->first_root, keep_json_wrap (self->root));
}

/* The profile with the changes so far. It lasts until the next change. */
KeepJson
keep_profile_edit_get_json (const KeepProfileEdit *self)
{
  return keep_json_wrap (self->root);
}

/* Makes the whole step fail with @error, which this takes, unless it has failed already. */
void
keep_profile_edit_fail (KeepProfileEdit *self, GError *error)
{
  if (self->error == NULL)
    self->error = error;
  else
    g_error_free (error);
}

static void
take_root (KeepProfileEdit *self, char *root)
{
  if (root == NULL)
    return;
  g_free (self->root);
  self->root = root;
}

static KeepJson
look_up (const KeepProfileEdit *self, const char *pointer)
{
  return keep_json_lookup (keep_json_wrap (self->root), pointer);
}

static char *
dup_parent (const char *pointer)
{
  return g_strndup (pointer, strrchr (pointer, '/') - pointer);
}

static char *
dup_last_step (const char *pointer)
{
  const char *last = strrchr (pointer, '/');

  return keep_json_pointer_next (&last);
}

/* In a file that has a line for each member, a section gets a line for each item, and each item
 * stays on its line. Later items are spaced like this first one. */
static void
add_first_item (KeepProfileEdit *self, KeepJson section, const char *name, const char *json)
{
  KeepJson root = keep_json_wrap (self->root);
  g_auto (KeepSpacing) outer = keep_spacing_read (NULL, KEEP_JSON_NONE, root);
  g_auto (KeepSpacing) spacing = keep_spacing_read (&outer, KEEP_JSON_NONE, KEEP_JSON_NONE);
  KeepSpacing line = { (char *) "", (char *) (strchr (outer.colon, ' ') != NULL ? ", " : ","),
                       (char *) "", outer.colon };
  g_autoptr (GString) text = g_string_new (spacing.opening);

  if (name != NULL)
    {
      g_autofree char *key = keep_json_quote (name);

      g_string_append (g_string_append (text, key), spacing.colon);
    }
  keep_spacing_append_item (&line, text, keep_json_wrap (json), KEEP_JSON_NONE);
  g_string_append (text, spacing.closing);
  take_root (self, keep_json_replace (root, (KeepJson){ section.text + 1, 0 }, text->str));
}

static void
put (KeepProfileEdit *self, const char *pointer, const char *json)
{
  g_autofree char *parent = dup_parent (pointer);
  g_autofree char *step = dup_last_step (pointer);
  gboolean appends = g_str_equal (step, "-");
  KeepJson container = look_up (self, parent);

  /* An item is added whole, so that it is spaced as one. */
  if (container.text == NULL && keep_json_pointer_depth (parent) > 1)
    {
      g_autofree char *key = keep_json_quote (step);
      g_autofree char *whole =
          appends ? g_strdup_printf ("[%s]", json) : g_strdup_printf ("{%s:%s}", key, json);

      put (self, parent, whole);
      return;
    }
  if (container.text == NULL)
    {
      put (self, parent, appends ? "[]" : "{}");
      container = look_up (self, parent);
    }
  if (self->error != NULL)
    return;
  if (keep_json_pointer_depth (parent) == 1 &&
      keep_json_get_kind (keep_json_wrap (json)) >= KEEP_JSON_ARRAY &&
      keep_json_same_text (container, keep_json_wrap (appends ? "[]" : "{}")))
    add_first_item (self, container, appends ? NULL : step, json);
  else
    take_root (self, keep_json_set (keep_json_wrap (self->root), pointer, json, &self->error));
}

static gboolean
can_change (KeepProfileEdit *self, const char *pointer)
{
  return self->error == NULL && keep_json_pointer_require_valid (pointer, &self->error) &&
         (*pointer != '\0' ||
          keep_fail (&self->error, KEEP_ERROR_NOT_FOUND, _ ("There is no such value")));
}

/* Sets the value at @pointer, or appends to a list if that ends in "/-". What is missing on the way
 * is made. With NULL for @json, this removes the value. */
void
keep_profile_edit_set (KeepProfileEdit *self, const char *pointer, const char *json)
{
  g_autofree char *text = NULL;
  KeepJson value;

  if (json == NULL)
    {
      keep_profile_edit_remove (self, pointer);
      return;
    }
  if (!can_change (self, pointer) || !keep_json_parse (json, -1, &value, &self->error))
    return;
  /* @json may lie in the text that is about to go. */
  text = g_strndup (value.text, value.length);
  put (self, pointer, text);
}

/* The same, but frees @json, as keep_json_format() gives it. */
void
keep_profile_edit_take (KeepProfileEdit *self, const char *pointer, char *json)
{
  keep_profile_edit_set (self, pointer, json);
  g_free (json);
}

/* The same, for the value at the path @member, such as "size/w", below the pointer @owner. A value
 * that means the same keeps its spelling. */
void
keep_profile_edit_take_member (KeepProfileEdit *self,
                               const char *owner,
                               const char *member,
                               char *json)
{
  g_autofree char *pointer = g_strconcat (owner, "/", member, NULL);
  KeepJson old = look_up (self, pointer);

  if (json == NULL || old.text == NULL ||
      !keep_json_means_same (KEEP_JSON_NONE, old, keep_json_wrap (json)))
    keep_profile_edit_set (self, pointer, json);
  g_free (json);
}

/* Two entries of the list at @pointer change places, if it has both. */
void
keep_profile_edit_swap (KeepProfileEdit *self, const char *pointer, gsize a, gsize b)
{
  KeepJson entries[] = { keep_json_element (look_up (self, pointer), a),
                         keep_json_element (look_up (self, pointer), b) };
  g_autoptr (KeepSplices) splices = NULL;

  if (entries[0].text == NULL || entries[1].text == NULL)
    return;
  splices = keep_splices_new (keep_json_wrap (self->root));
  for (int i = 0; i < 2; i++)
    {
      g_autofree char *other = g_strndup (entries[1 - i].text, entries[1 - i].length);

      keep_splices_replace (splices, entries[i], other);
    }
  keep_profile_edit_splice (self, splices);
}

/* For many changes at once. The @splices are of keep_profile_edit_get_json(). */
void
keep_profile_edit_splice (KeepProfileEdit *self, KeepSplices *splices)
{
  if (self->error == NULL)
    take_root (self, keep_splices_apply (splices, keep_json_wrap (self->root)));
}

/* It is no fault if there is no such value. */
void
keep_profile_edit_remove (KeepProfileEdit *self, const char *pointer)
{
  if (can_change (self, pointer) && look_up (self, pointer).text != NULL)
    take_root (self, keep_json_remove (keep_json_wrap (self->root), pointer, &self->error));
}

/* Gives the member at @pointer another name, in its place. */
void
keep_profile_edit_rename (KeepProfileEdit *self, const char *pointer, const char *name)
{
  g_autofree char *parent = NULL;
  g_autofree char *key = keep_json_quote (name);
  KeepJson value;
  KeepJson rival;

  if (!can_change (self, pointer))
    return;
  parent = dup_parent (pointer);
  rival = keep_json_member (look_up (self, parent), name);
  if (rival.text != NULL && rival.text != look_up (self, pointer).text)
    keep_set_error (&self->error, KEEP_ERROR_PROFILE, _ ("The name “%s” is taken"), name);
  else if (rival.text == NULL)
    take_root (self, keep_json_remove_hidden (keep_json_wrap (self->root), pointer, &self->error));
  if (self->error != NULL || rival.text != NULL)
    return;

  value = look_up (self, pointer);
  for (KeepJsonIter iter = keep_json_iter (look_up (self, parent)); keep_json_iter_next (&iter);)
    if (iter.value.text == value.text && iter.key.text != NULL)
      {
        take_root (self, keep_json_replace (keep_json_wrap (self->root), iter.key, key));
        return;
      }
}

/* An id may be written with a sign or without. */
gboolean
keep_json_names_tile (KeepJson value, KeepTile id)
{
  KeepTile named = keep_tile_from_json (value);

  return named == id || (named != KEEP_TILE_NONE && !keep_tile_is_text (named) &&
                         !keep_tile_is_text (id) && (guint32) named == (guint32) id);
}

/* The entry of `tiles` that counts for @id, which is the last. @index may be NULL, and is -1 if
 * there is none. */
KeepJson
keep_find_tile_entry (KeepJson profile, KeepTile id, gssize *index)
{
  KeepJsonIter found = { .index = -1 };

  for (KeepJsonIter iter = keep_json_iter (keep_json_member (profile, "tiles"));
       keep_json_iter_next (&iter);)
    if (keep_json_names_tile (keep_json_member (iter.value, "id"), id))
      found = iter;
  if (index != NULL)
    *index = found.index;
  return found.value;
}

/* Sets a member of the tile that has this `id`, or removes it if @json is NULL. A tile that has no
 * entry gets one. */
void
keep_profile_edit_set_tile (KeepProfileEdit *self,
                            KeepTile id,
                            const char *member,
                            const char *json)
{
  g_autofree char *entry = NULL;
  g_autofree char *pointer = NULL;
  gssize index;

  keep_find_tile_entry (keep_json_wrap (self->root), id, &index);
  if (index < 0 && json == NULL)
    return;
  if (index < 0)
    {
      g_autoptr (GString) text = g_string_new ("{\"id\":");

      index = (gssize) keep_json_count (look_up (self, "/tiles"));
      keep_tile_append_json (text, id);
      keep_profile_edit_set (self, "/tiles/-", g_string_append_c (text, '}')->str);
    }
  entry = g_strdup_printf ("/tiles/%" G_GSSIZE_FORMAT, index);
  pointer = keep_json_pointer_append (entry, member);
  keep_profile_edit_set (self, pointer, json);
}

/* Whether a profile has any "tiles" or "sprites" of its own. */
gboolean
keep_has_own_art (KeepJson profile, const char *section)
{
  for (KeepJsonIter iter = keep_json_iter (keep_json_member (profile, "tilesets"));
       g_str_equal (section, "tiles") && keep_json_iter_next (&iter);)
    if (keep_json_member (iter.value, "firstId").text != NULL)
      return TRUE;
  return keep_json_count (keep_json_member (profile, section)) > 0;
}

/* Lists "tiles", "sprites" or "blueprints" in `builtIn`, or takes that out. */
void
keep_profile_edit_set_built_in (KeepProfileEdit *self, const char *section, gboolean is_listed)
{
  g_autofree char *list = keep_json_format ("[%s]", section);

  for (gsize i = keep_json_count (look_up (self, "/builtIn")); i > 0; i--)
    {
      g_autofree char *pointer = g_strdup_printf ("/builtIn/%" G_GSIZE_FORMAT, i - 1);

      if (!keep_json_is_string (look_up (self, pointer), section))
        continue;
      if (is_listed)
        return;
      keep_profile_edit_remove (self, pointer);
    }
  if (!is_listed)
    return;
  if (look_up (self, "/builtIn").text != NULL)
    {
      keep_profile_edit_take (self, "/builtIn/-", keep_json_quote (section));
      return;
    }
  /* In two steps, so that the list stays on one line. */
  keep_profile_edit_set (self, "/builtIn", "[]");
  if (self->error == NULL)
    take_root (self,
               keep_json_replace (keep_json_wrap (self->root), look_up (self, "/builtIn"), list));
}

/* A game's first own tile or sprite would else take the built-in ones from its rooms. */
static void
retain_built_in (KeepProfileEdit *self, const char *section)
{
  if (!keep_has_own_art (self->first_root, section) &&
      keep_has_own_art (keep_json_wrap (self->root), section))
    keep_profile_edit_set_built_in (self, section, TRUE);
}

static void
note_fault (KeepJson place, const char *message, gpointer faults)
{
  g_ptr_array_add (faults, g_strdup (message));
}

/* Those members of the object @own that @other does not have as they are. */
static char *
dup_differing_members (KeepJson own, KeepJson other)
{
  g_auto (KeepEntries) others = keep_entries_read (other);
  GString *text = g_string_new ("{");

  for (KeepJsonIter iter = keep_json_iter (own); keep_json_iter_next (&iter);)
    if (!keep_json_same_text (iter.value, keep_entries_find (&others, iter.key)))
      g_string_append_printf (text, "%s%.*s:%.*s", text->len > 1 ? "," : "", (int) iter.key.length,
                              iter.key.text, (int) iter.value.length, iter.value.text);
  return g_string_free (g_string_append_c (text, '}'), FALSE);
}

/* The schema judges each member of a profile by itself, so only the changed ones are looked at. */
static void
find_faults (KeepJson profile, KeepJson other, GPtrArray *faults)
{
  g_autofree char *changed = dup_differing_members (profile, other);

  keep_profile_validate (keep_json_wrap (changed), note_fault, faults);
}

/* The faults that the file had already do not stand in the way. */
static gboolean
require_no_new_fault (KeepProfileEdit *self, GError **error)
{
  g_autoptr (GPtrArray) old = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) new = g_ptr_array_new_with_free_func (g_free);
  guint index;

  find_faults (keep_json_wrap (self->root), self->first_root, new);
  if (new->len > 0)
    find_faults (self->first_root, keep_json_wrap (self->root), old);
  for (guint i = 0; i < new->len; i++)
    if (g_ptr_array_find_with_equal_func (old, new->pdata[i], g_str_equal, &index))
      g_ptr_array_remove_index (old, index);
    else
      return keep_fail (error, KEEP_ERROR_PROFILE, "%s", (const char *) new->pdata[i]);
  return TRUE;
}

/* The whole new text; NULL if a change failed, or would make the profile faulty. The commands in
 * `generators` cannot be changed, since the user's trust rests on them. */
GBytes *
keep_profile_edit_finish (KeepProfileEdit *self, GError **error)
{
  gsize size;
  const char *first = g_bytes_get_data (self->first, &size);
  char *text;
  KeepJson root;

  if (self->error == NULL)
    {
      retain_built_in (self, "tiles");
      retain_built_in (self, "sprites");
    }
  if (self->error != NULL)
    {
      g_propagate_error (error, g_error_copy (self->error));
      return NULL;
    }
  if (!keep_json_same_text (keep_json_member (self->first_root, "generators"),
                            look_up (self, "/generators")))
    {
      keep_set_error (error, KEEP_ERROR_PROFILE,
                      _ ("A profile’s generators can be changed only in its file"));
      return NULL;
    }
  if (!keep_json_parse (self->root, -1, &root, error) || !require_no_new_fault (self, error))
    return NULL;
  text = keep_json_replace ((KeepJson){ first, size }, self->first_root, self->root);
  return g_bytes_new_take (text, strlen (text));
}
