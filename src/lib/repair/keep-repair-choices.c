/* The user's answers to a repair's questions. */

#include "config.h"

#include "repair/keep-repair.h"

G_DEFINE_BOXED_TYPE (KeepRepairChoices,
                     keep_repair_choices,
                     keep_repair_choices_dup,
                     keep_repair_choices_free)

/* The copy owns its texts, until keep_repair_choices_clear(). */
KeepRepairChoices
keep_repair_choices_copy (const KeepRepairChoices *self)
{
  return (KeepRepairChoices){ g_strdup (self->from),
                              g_strdupv (self->fill),
                              self->ours,
                              g_strdupv (self->theirs),
                              self->document,
                              g_strdup (self->encoding),
                              g_strdup (self->seed),
                              g_strdup (self->gen),
                              g_strdup (self->id),
                              self->again,
                              g_strdup (self->terrain_version),
                              g_strdupv (self->layers) };
}

void
keep_repair_choices_clear (KeepRepairChoices *self)
{
  g_free (self->from);
  g_strfreev (self->fill);
  g_strfreev (self->theirs);
  g_free (self->encoding);
  g_free (self->seed);
  g_free (self->gen);
  g_free (self->id);
  g_free (self->terrain_version);
  g_strfreev (self->layers);
  *self = (KeepRepairChoices){ 0 };
}

/**
 * keep_repair_choices_new:
 *
 * Makes choices that leave every question open, for languages that cannot fill in a structure.
 *
 * Returns: (transfer full): the choices
 *
 * Since: 0.2
 */
KeepRepairChoices *
keep_repair_choices_new (void)
{
  return g_new0 (KeepRepairChoices, 1);
}

/**
 * keep_repair_choices_dup:
 * @self: some choices
 *
 * Copies the choices and their texts.
 *
 * Returns: (transfer full): the copy
 *
 * Since: 0.2
 */
KeepRepairChoices *
keep_repair_choices_dup (const KeepRepairChoices *self)
{
  KeepRepairChoices copy;

  g_return_val_if_fail (self != NULL, NULL);

  copy = keep_repair_choices_copy (self);
  return g_memdup2 (&copy, sizeof copy);
}

/**
 * keep_repair_choices_free:
 * @self: (transfer full): choices that were made or copied by the library
 *
 * Frees the choices and their texts. Only such choices may be given to the setters.
 *
 * Since: 0.2
 */
void
keep_repair_choices_free (KeepRepairChoices *self)
{
  g_return_if_fail (self != NULL);

  keep_repair_choices_clear (self);
  g_free (self);
}

static void
set_text (char **field, const char *text)
{
  char *copy = g_strdup (text);

  g_free (*field);
  *field = copy;
}

static void
set_texts (GStrv *field, const char *const *texts)
{
  GStrv copy = g_strdupv ((GStrv) texts);

  g_strfreev (*field);
  *field = copy;
}

/**
 * keep_repair_choices_set_backup:
 * @self: some choices
 * @path: (nullable) (type filename): a copy or a zip; %NULL for the latest sound backup
 *
 * Chooses the copy that the repair draws on.
 *
 * Since: 0.2
 */
void
keep_repair_choices_set_backup (KeepRepairChoices *self, const char *path)
{
  g_return_if_fail (self != NULL);

  set_text (&self->from, path);
}

/**
 * keep_repair_choices_set_encoding:
 * @self: some choices
 * @encoding: (nullable): such as "WINDOWS-1252"
 *
 * Names the encoding of a file that is not in UTF-8.
 *
 * Since: 0.2
 */
void
keep_repair_choices_set_encoding (KeepRepairChoices *self, const char *encoding)
{
  g_return_if_fail (self != NULL);

  set_text (&self->encoding, encoding);
}

/**
 * keep_repair_choices_set_seed:
 * @self: some choices
 * @seed: (nullable): a number or a text
 *
 * Gives the seed, for a room that has lost its own.
 *
 * Since: 0.2
 */
void
keep_repair_choices_set_seed (KeepRepairChoices *self, const char *seed)
{
  g_return_if_fail (self != NULL);

  set_text (&self->seed, seed);
}

/**
 * keep_repair_choices_set_generator:
 * @self: some choices
 * @name: (nullable): a generator's name
 *
 * Gives the generator, for a room that has lost its own.
 *
 * Since: 0.2
 */
void
keep_repair_choices_set_generator (KeepRepairChoices *self, const char *name)
{
  g_return_if_fail (self != NULL);

  set_text (&self->gen, name);
}

/**
 * keep_repair_choices_set_id:
 * @self: some choices
 * @id: (nullable): a room's id
 *
 * Gives the id, for a room that has lost its own.
 *
 * Since: 0.2
 */
void
keep_repair_choices_set_id (KeepRepairChoices *self, const char *id)
{
  g_return_if_fail (self != NULL);

  set_text (&self->id, id);
}

/**
 * keep_repair_choices_set_terrain_version:
 * @self: some choices
 * @version: (nullable): a whole number from 1 up
 *
 * Says which version the tiles are in, for a room that has lost its `terrainRv`.
 *
 * Since: 0.2
 */
void
keep_repair_choices_set_terrain_version (KeepRepairChoices *self, const char *version)
{
  g_return_if_fail (self != NULL);

  set_text (&self->terrain_version, version);
}

/**
 * keep_repair_choices_set_fill:
 * @self: some choices
 * @lists: (nullable) (array zero-terminated=1): such as "terrain" or "players", or "all"
 *
 * Chooses the lists whose lost entries are taken from the backup.
 *
 * Since: 0.2
 */
void
keep_repair_choices_set_fill (KeepRepairChoices *self, const char *const *lists)
{
  g_return_if_fail (self != NULL);

  set_texts (&self->fill, lists);
}

/**
 * keep_repair_choices_set_theirs:
 * @self: some choices
 * @conflicts: (nullable) (array zero-terminated=1): the subjects of their notes, or "all"
 *
 * Chooses the conflicts that take a merge's second side.
 *
 * Since: 0.2
 */
void
keep_repair_choices_set_theirs (KeepRepairChoices *self, const char *const *conflicts)
{
  g_return_if_fail (self != NULL);

  set_texts (&self->theirs, conflicts);
}

/**
 * keep_repair_choices_set_layers:
 * @self: some choices
 * @answers: (nullable) (array zero-terminated=1): each as "BYTE:ID"
 *
 * Names the layers of edits that have lost theirs.
 *
 * Since: 0.2
 */
void
keep_repair_choices_set_layers (KeepRepairChoices *self, const char *const *answers)
{
  g_return_if_fail (self != NULL);

  set_texts (&self->layers, answers);
}
