#include "config.h"

#include <glib/gi18n-lib.h>

#include "profile/keep-kind.h"

static const struct
{
  const char *name;
  const char *title;
  const char *noun;
  gboolean needs_id;
} kinds[KEEP_N_KINDS] = {
  [KEEP_KIND_ENTITIES] = { "entities", N_ ("Entities"), N_ ("Entity"), FALSE },
  [KEEP_KIND_PLAYERS] = { "players", N_ ("Players"), N_ ("Player"), TRUE },
  [KEEP_KIND_STRUCTURES] = { "structures", N_ ("Structures"), N_ ("Structure"), TRUE },
  [KEEP_KIND_CONTAINERS] = { "containers", N_ ("Containers"), N_ ("Container"), TRUE },
  [KEEP_KIND_RESOURCES] = { "resources", N_ ("Resources"), N_ ("Resource"), TRUE },
  [KEEP_KIND_AREAS] = { "areas", N_ ("Areas"), N_ ("Area"), TRUE },
  [KEEP_KIND_CHUNKS] = { "chunks", N_ ("Chunks"), N_ ("Chunk"), FALSE },
};

/**
 * keep_kind_get_name:
 *
 * Returns: the room's member that holds this kind, such as "entities"
 */
const char *
keep_kind_get_name (KeepKind kind)
{
  return kinds[kind].name;
}

/**
 * keep_kind_get_title:
 *
 * Returns: the translated heading for a list of them
 */
const char *
keep_kind_get_title (KeepKind kind)
{
  return _ (kinds[kind].title);
}

/**
 * keep_kind_get_noun:
 *
 * Returns: the translated word for one of them
 */
const char *
keep_kind_get_noun (KeepKind kind)
{
  return _ (kinds[kind].noun);
}

gboolean
keep_kind_needs_id (KeepKind kind)
{
  return kinds[kind].needs_id;
}

/**
 * keep_kind_from_name:
 * @name: (nullable):
 * @kind: (out):
 *
 * Returns: whether @name is a member that holds records
 */
gboolean
keep_kind_from_name (const char *name, KeepKind *kind)
{
  for (KeepKind each = 0; each < KEEP_N_KINDS; each++)
    if (g_strcmp0 (kinds[each].name, name) == 0)
      {
        *kind = each;
        return TRUE;
      }
  return FALSE;
}
