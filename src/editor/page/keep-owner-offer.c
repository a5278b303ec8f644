/* When a player gets another id, a toast offers to give that to the records that the player owns.
 * The next edit withdraws it, since that may be the undoing of the change. */

#include "config.h"

#include "document/keep-field-edits.h"
#include "document/keep-long-edit.h"
#include "page/keep-owner-offer.h"

#define MOST_ID_CHARS 40

typedef struct
{
  KeepSnapshot *snapshot; /* only while the records are counted */
  char *old_id;
  char *new_id;
  guint count;
} Transfer;

struct _KeepOwnerOffer
{
  GObject parent_instance;

  KeepPageFrame *frame;
  KeepDocument *document;
  AdwToast *toast; /* NULL while nothing is offered */
  Transfer *offered;
};

G_DEFINE_FINAL_TYPE (KeepOwnerOffer, keep_owner_offer, G_TYPE_OBJECT)

static Transfer *
new_transfer (const char *old_id, const char *new_id)
{
  return g_memdup2 (&(Transfer){ NULL, g_strdup (old_id), g_strdup (new_id) }, sizeof (Transfer));
}

static void
free_transfer (gpointer data)
{
  Transfer *transfer = data;

  g_clear_pointer (&transfer->snapshot, keep_snapshot_unref);
  g_free (transfer->old_id);
  g_free (transfer->new_id);
  g_free (transfer);
}

static char *
dup_shown_id (const char *json)
{
  g_autofree char *text = keep_json_dup_text ((KeepJson){ json, strlen (json) });

  return keep_text_dup_printable (text != NULL ? text : json, MOST_ID_CHARS);
}

static void
withdraw (KeepOwnerOffer *self)
{
  g_autoptr (AdwToast) toast = g_steal_pointer (&self->toast);

  keep_job_abandon (self, NULL);
  g_clear_pointer (&self->offered, free_transfer);
  if (toast == NULL)
    return;
  g_signal_handlers_disconnect_by_data (toast, self);
  adw_toast_dismiss (toast);
}

static gboolean
run_transfer (KeepTransaction *transaction, gpointer data, KeepProgress *progress, GError **error)
{
  Transfer *transfer = data;

  return keep_transaction_change_owner (transaction, transfer->old_id, transfer->new_id,
                                        &transfer->count, progress, error);
}

static void
tell_of_transfer (KeepDocument *document, gpointer data)
{
  const Transfer *transfer = data;
  g_autofree char *id = dup_shown_id (transfer->new_id);
  g_autofree char *text =
      g_strdup_printf (ngettext ("%'u record now has the owner “%s”",
                                 "%'u records now have the owner “%s”", transfer->count),
                       transfer->count, id);

  keep_document_say_done (document, text);
}

static void
on_accepted (KeepOwnerOffer *self)
{
  static const KeepLongEdit edit = { run_transfer, tell_of_transfer, free_transfer };
  Transfer *transfer = g_steal_pointer (&self->offered);

  withdraw (self);
  keep_document_edit_long (self->document, _ ("Update the Owner"), &edit, transfer);
}

static gboolean
count_orphans (gpointer data, KeepProgress *progress, GError **error)
{
  Transfer *transfer = data;

  return keep_snapshot_count_orphans (transfer->snapshot, transfer->old_id, &transfer->count,
                                      progress, error);
}

static void
on_counted (gpointer owner, gpointer data, const GError *error)
{
  KeepOwnerOffer *self = owner;
  const Transfer *transfer = data;
  g_autofree char *id = dup_shown_id (transfer->old_id);
  g_autofree char *text =
      g_strdup_printf (ngettext ("%'u record still has the owner “%s”",
                                 "%'u records still have the owner “%s”", transfer->count),
                       transfer->count, id);

  if (transfer->count == 0)
    return;
  self->offered = new_transfer (transfer->old_id, transfer->new_id);
  self->toast = g_object_ref (keep_page_frame_say (self->frame, text));
  adw_toast_set_button_label (self->toast, _ ("_Update"));
  g_signal_connect_swapped (self->toast, "button-clicked", G_CALLBACK (on_accepted), self);
}

static void
on_id_changed (KeepOwnerOffer *self, const KeepIdChange *change)
{
  static const KeepJobClass job = { count_orphans, on_counted, free_transfer };
  Transfer *transfer = new_transfer (change->before, change->after);

  withdraw (self);
  transfer->snapshot = keep_snapshot_ref (keep_document_get_snapshot (self->document));
  keep_job_start (&job, self, transfer);
}

static void
on_room_changed (KeepOwnerOffer *self)
{
  if (!keep_document_is_updating (self->document))
    withdraw (self);
}

static void
keep_owner_offer_dispose (GObject *object)
{
  withdraw (KEEP_OWNER_OFFER (object));
  G_OBJECT_CLASS (keep_owner_offer_parent_class)->dispose (object);
}

static void
keep_owner_offer_class_init (KeepOwnerOfferClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = keep_owner_offer_dispose;
}

static void
keep_owner_offer_init (KeepOwnerOffer *self)
{
}

/* The frame and the document must outlive it. */
KeepOwnerOffer *
keep_owner_offer_new (KeepPageFrame *frame, KeepDocument *document)
{
  KeepOwnerOffer *self = g_object_new (KEEP_TYPE_OWNER_OFFER, NULL);

  self->frame = frame;
  self->document = document;
  g_signal_connect_object (document, "player-id-changed", G_CALLBACK (on_id_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (keep_document_get_room (document), "changed",
                           G_CALLBACK (on_room_changed), self, G_CONNECT_SWAPPED);
  return self;
}
