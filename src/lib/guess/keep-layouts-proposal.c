#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-text.h"
#include "guess/keep-guess-private.h"
#include "guess/keep-layout-text-private.h"
#include "guess/keep-layouts-proposal-private.h"
#include "json/keep-json-private.h"

/* The saves that are alike. The one with the fewest doubts leads, and the others add to it. */
typedef struct
{
  char *layout;
  guint n_saves;
  char *leader;
  GStrv findings;
  GStrv doubts;
  char *odd_one; /* a save that would be read otherwise on its own */
} Group;

struct _KeepLayoutsProposal
{
  GPtrArray *groups;
  guint tile_size;
  const char *view;
};

static void
free_group (gpointer data)
{
  Group *self = data;

  g_free (self->layout);
  g_free (self->leader);
  g_strfreev (self->findings);
  g_strfreev (self->doubts);
  g_free (self->odd_one);
  g_free (self);
}

KeepLayoutsProposal *
keep_layouts_proposal_new (void)
{
  KeepLayoutsProposal *self = g_new0 (KeepLayoutsProposal, 1);

  self->groups = g_ptr_array_new_with_free_func (free_group);
  return self;
}

void
keep_layouts_proposal_free (KeepLayoutsProposal *self)
{
  g_ptr_array_unref (self->groups);
  g_free (self);
}

static Group *
find_group (KeepLayoutsProposal *self, const char *layout)
{
  Group *group;

  for (guint i = 0; i < self->groups->len; i++)
    {
      group = self->groups->pdata[i];
      if (keep_layout_texts_are_alike (keep_json_wrap (group->layout), keep_json_wrap (layout)))
        return group;
    }
  group = g_new0 (Group, 1);
  group->layout = g_strdup (layout);
  g_ptr_array_add (self->groups, group);
  return group;
}

static void
merge (Group *self, const char *layout, gboolean leads)
{
  g_autofree char *old = self->layout;

  self->layout = keep_layout_text_merge (keep_json_wrap (leads ? layout : old),
                                         keep_json_wrap (leads ? old : layout));
}

/* @guess must be of a save. */
void
keep_layouts_proposal_add_guess (KeepLayoutsProposal *self, KeepGuess *guess, const char *name)
{
  g_autofree char *indented = keep_guess_dup_layout (guess);
  g_autofree char *layout = keep_json_dup_strict (keep_json_wrap (indented));
  g_auto (GStrv) doubts = keep_guess_list_doubts (guess);
  g_autofree char *label = keep_text_dup_printable (name, -1);
  Group *group = find_group (self, layout);
  gboolean leads = group->n_saves++ == 0 || g_strv_length (doubts) < g_strv_length (group->doubts);

  if (group->odd_one == NULL &&
      !keep_layout_texts_agree (keep_json_wrap (group->layout), keep_json_wrap (layout)))
    group->odd_one = g_strdup (leads ? group->leader : label);
  merge (group, layout, leads);
  if (leads)
    {
      g_free (group->leader);
      g_strfreev (group->findings);
      g_strfreev (group->doubts);
      group->leader = g_steal_pointer (&label);
      group->findings = keep_guess_list_findings (guess);
      group->doubts = g_steal_pointer (&doubts);
    }
  if (self->tile_size == 0 || (leads && group == self->groups->pdata[0]))
    self->tile_size = keep_guess_get_tile_size (guess);
  if (guess->is_side_view || self->view == NULL)
    self->view = guess->is_side_view ? "side" : "top";
}

static gboolean
is_list_with_ids (KeepJson list)
{
  KeepJsonIter iter = keep_json_iter (list);

  while (keep_json_iter_next (&iter))
    if (keep_json_get_kind (keep_json_member (iter.value, "id")) < KEEP_JSON_NUMBER)
      return FALSE;
  return keep_json_get_kind (list) == KEEP_JSON_ARRAY && iter.index >= 0;
}

/* The lists that a room in our own format already has as kinds are hollow in its header. */
void
keep_layouts_proposal_add_own_room (KeepLayoutsProposal *self, KeepJson header)
{
  for (KeepJsonIter iter = keep_json_iter (header); keep_json_iter_next (&iter);)
    {
      g_autofree char *name = keep_json_dup_string (iter.key);

      if (name != NULL && *name != '\0' && !g_str_equal (name, "layers") &&
          !g_str_equal (name, "terrain") && is_list_with_ids (iter.value))
        {
          g_autofree char *layout =
              keep_json_format ("{'extends':'tilekeep','records':[{'kind':%s}]}", name);

          merge (find_group (self, layout), layout, FALSE);
        }
    }
}

GStrv
keep_layouts_proposal_list_layouts (KeepLayoutsProposal *self)
{
  GStrv layouts = g_new0 (char *, self->groups->len + 1);

  for (guint i = 0; i < self->groups->len; i++)
    layouts[i] = g_strdup (((Group *) self->groups->pdata[i])->layout);
  return layouts;
}

static void
add_notes (const Group *group, GPtrArray *notes)
{
  guint n_others = group->n_saves - 1;

  g_ptr_array_add (notes, n_others == 0
                              ? g_strdup_printf ("%s:", group->leader)
                              : g_strdup_printf (ngettext ("%s, and %u save like it:",
                                                           "%s, and %u saves like it:", n_others),
                                                 group->leader, n_others));
  for (char **finding = group->findings; *finding != NULL; finding++)
    g_ptr_array_add (notes, g_strconcat ("  ", *finding, NULL));
  for (char **doubt = group->doubts; *doubt != NULL; doubt++)
    g_ptr_array_add (notes, g_strdup_printf (_ ("  Unsure: %s"), *doubt));
  if (group->odd_one != NULL)
    g_ptr_array_add (
        notes,
        g_strdup_printf (_ ("  Unsure: On its own, the terrain of %s would be read another way."),
                         group->odd_one));
}

GStrv
keep_layouts_proposal_list_notes (KeepLayoutsProposal *self)
{
  GPtrArray *notes = g_ptr_array_new ();

  for (guint i = 0; i < self->groups->len; i++)
    if (((Group *) self->groups->pdata[i])->n_saves > 0)
      add_notes (self->groups->pdata[i], notes);
  g_ptr_array_add (notes, NULL);
  return (GStrv) g_ptr_array_free (notes, FALSE);
}

/* This and the view are 0 and NULL until the proposal has a guess. */
guint
keep_layouts_proposal_get_tile_size (KeepLayoutsProposal *self)
{
  return self->tile_size;
}

const char *
keep_layouts_proposal_get_view (KeepLayoutsProposal *self)
{
  return self->view;
}
