#include "config.h"

#include <glib/gi18n-lib.h>

#include "profile/keep-kind-private.h"

static const struct
{
  const char *name;
  const char *title;
  const char *noun;
  gboolean needs_id;
} kinds[KEEP_N_OWN_KINDS] = {
  [KEEP_KIND_ENTITIES] = { "entities", N_ ("Entities"), N_ ("Entity"), FALSE },
  [KEEP_KIND_PLAYERS] = { "players", N_ ("Players"), N_ ("Player"), TRUE },
  [KEEP_KIND_STRUCTURES] = { "structures", N_ ("Structures"), N_ ("Structure"), TRUE },
  [KEEP_KIND_CONTAINERS] = { "containers", N_ ("Containers"), N_ ("Container"), TRUE },
  [KEEP_KIND_RESOURCES] = { "resources", N_ ("Resources"), N_ ("Resource"), TRUE },
  [KEEP_KIND_AREAS] = { "areas", N_ ("Areas"), N_ ("Area"), TRUE },
  [KEEP_KIND_CHUNKS] = { "chunks", N_ ("Chunks"), N_ ("Chunk"), FALSE },
};

/* The room's member that holds this kind, such as "entities". */
const char *
keep_kind_get_name (KeepKind kind)
{
  return kinds[kind].name;
}

/* The translated heading for a list of them. */
const char *
keep_kind_get_title (KeepKind kind)
{
  return _ (kinds[kind].title);
}

/* The translated word for one of them. */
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
