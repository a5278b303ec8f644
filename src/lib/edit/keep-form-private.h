#pragma once

#include "edit/keep-slots-private.h"

/* A form that is being made. Pointers are within its subject. */
typedef struct
{
  KeepSnapshot *snapshot;
  KeepProfile *profile;
  KeepIdIndex *ids; /* may be NULL */
  KeepFormStyle style;
  KeepHandle handle;  /* 0 for the room */
  KeepPart part;      /* for the room only its json, which is the header */
  const char *prefix; /* of the controls' pointers */
  gboolean is_own;    /* the subject is of our own format */

  GHashTable *shared; /* see keep_find_shared_fields(); NULL for one subject */
  gboolean has_one_kind;
  const KeepBlueprint *blueprint; /* that of all the subjects; else NULL */

  GHashTable *taken;  /* the text of each value that has its control, or its group */
  GHashTable *stacks; /* see keep_find_stacks() */
  gboolean is_in_secret;
  gsize n_controls;
} KeepFormBuilder;

/* keep-form-values.c */
KeepControl *keep_control_new (KeepControlType type, const char *label);
void keep_control_free (gpointer data);
void keep_control_take_text (KeepControl *self, char *text);
KeepControl *keep_form_add (KeepFormBuilder *self,
                            KeepControl *group,
                            KeepControlType type,
                            const char *label,
                            const char *pointer);
KeepControl *keep_form_add_value (KeepFormBuilder *self,
                                  KeepControl *group,
                                  const char *label,
                                  const char *pointer,
                                  KeepJson value);
KeepControl *
keep_form_take (KeepFormBuilder *self, KeepControl *group, const char *label, const char *pointer);
void keep_form_add_rest (KeepFormBuilder *self,
                         KeepControl *group,
                         const char *pointer,
                         KeepJson container);

/* keep-form-meaning.c */
char *keep_form_dup_label (KeepFormBuilder *self, const char *pointer, const KeepJsonIter *item);
void keep_form_interpret (KeepFormBuilder *self, KeepControl *control, const char *pointer);
void keep_form_make_picker (KeepFormBuilder *self, KeepControl *control, KeepValueType type);
gboolean keep_form_link_to_record (KeepFormBuilder *self, KeepControl *control);

/* keep-form-fields.c */
void keep_form_add_typed_fields (KeepFormBuilder *self, KeepControl *top);
void keep_form_add_room_look (KeepFormBuilder *self, KeepControl *top);
void keep_form_add_appearance (KeepFormBuilder *self, KeepControl *top);
char *keep_control_parse_typed (const KeepControl *self,
                                const char *old,
                                const char *text,
                                GError **error);

/* keep-form-record.c and keep-form-room.c */
void keep_form_add_record (KeepFormBuilder *self, KeepControl *top, KeepControl *general);
void keep_form_add_room (KeepFormBuilder *self, KeepControl *top, KeepControl *general);

/* keep-form-offers.c */
KeepControl *keep_form_offer (KeepFormBuilder *self,
                              KeepControl *group,
                              KeepControlType type,
                              const char *label,
                              const char *pointer);
gboolean keep_form_require (KeepFormBuilder *self,
                            KeepControl *group,
                            const char *label,
                            const char *pointer,
                            const char *json);
void keep_form_add_names (KeepFormBuilder *self,
                          KeepControl *group,
                          const char *pointer,
                          KeepValueType type,
                          const char *entry_label,
                          const char *add_label);

/* keep-form-inventory.c */
gboolean keep_form_fill_inventory (KeepFormBuilder *self,
                                   KeepControl *group,
                                   const char *pointer,
                                   KeepJson slots);
void keep_form_add_inventories (KeepFormBuilder *self, KeepControl *top, gboolean may_create);

/* keep-form-shared.c */
typedef enum
{
  KEEP_SHARED_NOT,
  KEEP_SHARED_SAME,
  KEEP_SHARED_MIXED,
} KeepSharing;

GHashTable *keep_find_shared_fields (KeepSnapshot *snapshot,
                                     const KeepSelection *selection,
                                     gboolean *has_one_kind,
                                     KeepProgress *progress,
                                     GError **error);

static inline KeepJsonType
keep_form_get_type_at (const KeepFormBuilder *self, const char *pointer)
{
  return pointer != NULL ? keep_json_get_kind (keep_json_lookup (self->part.json, pointer))
                         : KEEP_JSON_ABSENT;
}
