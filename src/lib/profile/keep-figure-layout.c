#include "config.h"

#include <math.h>

#include "base/keep-error-private.h"
#include "profile/keep-layout-kinds-private.h"
#include "profile/keep-profile-private.h"

/* As a layout calls them. */
static const char *const value_names[KEEP_N_FIGURE_VALUES] = { "w",        "h",       "points",
                                                               "rotation", "flipX",   "flipY",
                                                               "order",    "visible", "locked" };

#define OURS(member) ((char *) KEEP_FIGURE_POINTER "/" member)

static const KeepFigureLayout ours = { { OURS ("size/w"), OURS ("size/h"), OURS ("points"),
                                         OURS ("rotation"), OURS ("flipX"), OURS ("flipY"),
                                         OURS ("order"), OURS ("visible"), OURS ("locked") },
                                       360 };
static const KeepFigureLayout empty = { .units_per_turn = 360, .is_games = TRUE };

/* @json is a kind's `figure`. */
KeepFigureLayout *
keep_compiler_read_figure (KeepLayoutCompiler *self, KeepJson json)
{
  KeepFigureLayout *figure = g_memdup2 (&empty, sizeof empty);

  for (KeepFigureValue value = 0; value < KEEP_N_FIGURE_VALUES; value++)
    {
      figure->pointers[value] = keep_compiler_dup_pointer (self, json, value_names[value]);
      if (figure->pointers[value] != NULL && *figure->pointers[value] != '/')
        keep_compiler_reject (self, json, _ ("A field cannot be the whole record"));
    }
  figure->shape = keep_json_dup_string (keep_json_member (json, "shape"));
  figure->is_centred = keep_json_is_string (keep_json_member (json, "anchor"), "center");
  keep_json_get_double (keep_json_member (json, "unitsPerTurn"), &figure->units_per_turn);
  if (!isnormal (figure->units_per_turn))
    keep_compiler_reject (self, json, _ ("“unitsPerTurn” must be a number other than 0"));
  if (self->layout->origin == KEEP_LAYOUT_BUILT_IN)
    keep_compiler_reject (self, json, _ ("Records in Tilekeep’s format need no “figure”"));
  return figure;
}

void
keep_figure_layout_free (KeepFigureLayout *self)
{
  for (KeepFigureValue value = 0; value < KEEP_N_FIGURE_VALUES; value++)
    g_free (self->pointers[value]);
  g_free (self->shape);
  g_free (self);
}

const KeepFigureLayout *
keep_get_own_figure_layout (void)
{
  return &ours;
}

const KeepFigureLayout *
keep_profile_get_figure_layout (KeepProfile *self, KeepKind kind)
{
  const GPtrArray *kinds = self->layout->kinds;
  const KeepKindLayout *found = kind < kinds->len ? kinds->pdata[kind] : NULL;

  if (!keep_profile_has_games_layout (self))
    return &ours;
  return found != NULL && found->figure != NULL ? found->figure : &empty;
}

/* Whether it is that of a game's kind without a `figure`. */
gboolean
keep_figure_layout_is_empty (const KeepFigureLayout *self)
{
  return self == &empty;
}

/* A game may refuse a save with a member that it does not know, so none is made up. */
gboolean
keep_figure_layout_require (const KeepFigureLayout *self, KeepFigureValue value, GError **error)
{
  return self->pointers[value] != NULL ||
         keep_fail (error, KEEP_ERROR_INVALID,
                    _ ("This game’s save has no place for that: its layout names no “%s” in this "
                       "kind’s “figure”"),
                    value_names[value]);
}
