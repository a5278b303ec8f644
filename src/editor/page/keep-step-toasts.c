/* Shows what a document says of its latest step, with a button that undoes it. The toast goes away
 * as soon as that button would take back another step. */

#include "config.h"

#include "page/keep-step-toasts.h"

struct _KeepStepToasts
{
  GObject parent_instance;

  KeepPageFrame *frame;
  KeepDocument *document;
  AdwToast *toast; /* the one that offers to undo, or NULL */
  gboolean is_of_profile;
};

G_DEFINE_FINAL_TYPE (KeepStepToasts, keep_step_toasts, G_TYPE_OBJECT)

static void
withdraw (KeepStepToasts *self)
{
  g_autoptr (AdwToast) toast = g_steal_pointer (&self->toast);

  if (toast == NULL)
    return;
  g_signal_handlers_disconnect_by_data (toast, self);
  adw_toast_dismiss (toast);
}

static void
on_undo_clicked (KeepStepToasts *self)
{
  g_autoptr (GError) error = NULL;

  withdraw (self);
  if (!self->is_of_profile)
    keep_document_undo (self->document);
  else if (!keep_profile_editor_undo (keep_document_get_profile_editor (self->document), &error))
    keep_document_say (self->document, error->message);
}

static void
on_step_message (KeepStepToasts *self, const char *text)
{
  AdwToast *toast;

  withdraw (self);
  self->is_of_profile = FALSE;
  toast = keep_page_frame_say (self->frame, text);
  if (adw_toast_get_button_label (toast) != NULL)
    return;
  self->toast = g_object_ref (toast);
  adw_toast_set_button_label (toast, _ ("_Undo"));
  g_signal_connect_swapped (toast, "button-clicked", G_CALLBACK (on_undo_clicked), self);
}

static void
on_profile_step_message (KeepStepToasts *self, const char *text)
{
  on_step_message (self, text);
  self->is_of_profile = TRUE;
}

static void
on_profile_edited (KeepStepToasts *self)
{
  if (self->is_of_profile)
    withdraw (self);
}

/* Another program's changes are no steps, and an undo leaves them as they are. */
static void
on_room_changed (KeepStepToasts *self)
{
  if (!self->is_of_profile && !keep_document_is_updating (self->document))
    withdraw (self);
}

/* A long edit changes the room only at its end. */
static void
on_activity_changed (KeepStepToasts *self)
{
  if (keep_document_is_editing (self->document))
    withdraw (self);
}

static void
keep_step_toasts_finalize (GObject *object)
{
  withdraw (KEEP_STEP_TOASTS (object));
  G_OBJECT_CLASS (keep_step_toasts_parent_class)->finalize (object);
}

static void
keep_step_toasts_class_init (KeepStepToastsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_step_toasts_finalize;
}

static void
keep_step_toasts_init (KeepStepToasts *self)
{
}

/* The frame and the document must outlive it. */
KeepStepToasts *
keep_step_toasts_new (KeepPageFrame *frame, KeepDocument *document)
{
  KeepStepToasts *self = g_object_new (KEEP_TYPE_STEP_TOASTS, NULL);

  self->frame = frame;
  self->document = document;
  g_signal_connect_object (document, "step-message", G_CALLBACK (on_step_message), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "profile-step-message", G_CALLBACK (on_profile_step_message),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "profile-edited", G_CALLBACK (on_profile_edited), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "notify::activity", G_CALLBACK (on_activity_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (keep_document_get_room (document), "changed",
                           G_CALLBACK (on_room_changed), self, G_CONNECT_SWAPPED);
  return self;
}
