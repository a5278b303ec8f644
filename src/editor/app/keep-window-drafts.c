/* Offers the unsaved work that a crash has left, one draft after another. */

#include "config.h"

#include "app/keep-window-private.h"
#include "dialogs/keep-question.h"

/* The tab of the same file gives way, unless it has work of its own by now. */
static void
recover (KeepWindow *self, KeepDraft *draft)
{
  for (int i = adw_tab_view_get_n_pages (self->tabs); i-- > 0;)
    {
      AdwTabPage *tab = adw_tab_view_get_nth_page (self->tabs, i);
      KeepPage *page = KEEP_PAGE (adw_tab_page_get_child (tab));

      if (keep_page_get_path (page) != NULL &&
          g_strcmp0 (keep_page_get_path (page), keep_draft_get_room_path (draft)) == 0 &&
          keep_page_can_close_at_once (page))
        adw_tab_view_close_page (self->tabs, tab);
    }
  keep_window_add_page (self, keep_page_new_for_draft (draft));
}

static void
on_answered (gpointer owner, const char *id)
{
  KeepWindow *self = owner;
  KeepDraft *draft = self->offered_drafts->pdata[self->offered_drafts->len - 1];

  if (g_str_equal (id, "recover"))
    recover (self, draft);
  else if (g_str_equal (id, "discard"))
    keep_draft_discard (draft);
  keep_window_offer_drafts (self);
}

void
keep_window_offer_drafts (KeepWindow *self)
{
  KeepDraft *draft = keep_draft_claim_abandoned ();
  g_autofree char *description = draft != NULL ? keep_draft_dup_description (draft) : NULL;
  const KeepAnswer answers[] = {
    { "later", _ ("_Later") },
    { "discard", _ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE },
    { "recover", _ ("_Recover"), ADW_RESPONSE_SUGGESTED },
  };

  if (draft == NULL)
    {
      g_clear_pointer (&self->offered_drafts, g_ptr_array_unref);
      return;
    }
  if (self->offered_drafts == NULL)
    self->offered_drafts = g_ptr_array_new_with_free_func ((GDestroyNotify) keep_draft_unref);
  g_ptr_array_add (self->offered_drafts, draft);
  keep_question_add_details (keep_ask (self, _ ("Recover Unsaved Work?"),
                                       _ ("Tilekeep ended before these changes were saved. "
                                          "Recovering them writes nothing until you save."),
                                       answers, G_N_ELEMENTS (answers), on_answered),
                             description);
}
