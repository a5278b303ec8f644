/* Each change is one pass over the text, however many places it meets. */

#include "config.h"

#include "profile/keep-profile-private.h"
#include "settings/keep-references-private.h"
#include "json/keep-json-private.h"
#include "json/keep-splices-private.h"

/* In a pattern, "*" is each member or entry. */
static const struct
{
  const char *section;
  const char *pattern;
} references[] = {
  { "tilesets", "/*/*/tileset" },
  { "autoTiles", "/tiles/*/autoTile" },
  { "sprites", "/blueprints/*/record/sprite" },
  { "sprites", "/blueprints/*/record/sprite/shape" },
  { "blueprints", "/blueprints/*/fields/*/to" },
  { "blueprints", "/blueprints/*/record/blueprint" },
  { "items", "/blueprints/*/record/item" },
  { "items", "/blueprints/*/record/*/item" },
  { "items", "/blueprints/*/record/inventory/*/item" },
  { "tiles", "/autoTiles/*/joins/*" },
  { "tiles", "/autoTiles/*/under" },
  { "tiles", "/tileRules/*/key/*/*" },
  { "tiles", "/tileRules/*/key/*/not/*" },
  { "tiles", "/terrainSets/*/tile" },
  { "tiles", "/terrainSets/*/tiles/*/id" },
  { "tiles", "/terrainSets/*/terrains/*/tile" },
  { "tiles", "/blueprints/*/record/tilekeep/tile" },
};

typedef struct
{
  const char *section;
  const char *old_name; /* NULL for a tile */
  KeepTile old_id;
  const char *json; /* NULL to remove the references */
  KeepSplices *splices;
} Change;

typedef void (*VisitFunc) (const Change *self, KeepJson container, KeepJson value);

static void
visit (const Change *self, KeepJson container, const char *pattern, VisitFunc func)
{
  g_autofree char *step = keep_json_pointer_next (&pattern);

  for (KeepJsonIter iter = keep_json_iter (container); keep_json_iter_next (&iter);)
    if (!g_str_equal (step, "*") && !keep_json_is_string (iter.key, step))
      continue;
    else if (*pattern == '\0')
      func (self, container, iter.value);
    else
      visit (self, iter.value, pattern, func);
}

static void
follow (const Change *self, KeepJson container, KeepJson value)
{
  if (self->old_name != NULL ? !keep_json_is_string (value, self->old_name)
                             : !keep_json_names_tile (value, self->old_id))
    return;
  if (self->json != NULL)
    keep_splices_replace (self->splices, value, self->json);
  else
    keep_splices_remove (self->splices, container.text, value.text);
}

static void
follow_in_default (const Change *self, KeepJson fields, KeepJson field)
{
  KeepJson type = keep_json_member (field, "type");

  if (!(g_str_equal (self->section, "items") && keep_json_is_string (type, "item")) &&
      !(g_str_equal (self->section, "tiles") && keep_json_is_string (type, "tile")))
    return;
  visit (self, field, "/default", follow);
  visit (self, field, "/default/*", follow);
}

static void
make_change (KeepProfileEdit *edit, Change change)
{
  KeepJson root = keep_profile_edit_get_json (edit);
  g_autoptr (KeepSplices) splices = keep_splices_new (root);

  change.splices = splices;
  for (gsize i = 0; i < G_N_ELEMENTS (references); i++)
    if (g_str_equal (references[i].section, change.section))
      visit (&change, root, references[i].pattern, follow);
  visit (&change, root, "/blueprints/*/fields/*", follow_in_default);
  keep_profile_edit_splice (edit, splices);
}

/* Changes what refers to a member of @section. With NULL for @name, the references go. */
void
keep_profile_edit_follow_name (KeepProfileEdit *self,
                               const char *section,
                               const char *old_name,
                               const char *name)
{
  g_autofree char *json = name != NULL ? keep_json_quote (name) : NULL;

  make_change (self, (Change){ section, old_name, .json = json });
}

/* Changes what refers to a tile, whose id is now @json. */
void
keep_profile_edit_follow_id (KeepProfileEdit *self, KeepTile old_id, const char *json)
{
  make_change (self, (Change){ "tiles", NULL, old_id, json });
}
