/* Reading and changing one value of a record, or of the room where the handle is 0. A value of a
 * large save has to be found in the whole text, which a worker does. Anything else is done before
 * the call returns. Each owner is an object, which is kept alive until it has its answer. */

#pragma once

#include "document/keep-document.h"

/* Both ids are JSON. */
typedef struct
{
  const char *before;
  const char *after;
} KeepIdChange;

/* @error is NULL if the change has become an undo step. */
typedef void (*KeepFieldSetFunc) (gpointer owner, const char *pointer, const GError *error);

/* These return whether the change is still under way. */
gboolean keep_edit_set_field (KeepDocument *document,
                              KeepHandle handle,
                              const char *pointer,
                              const char *json,
                              KeepFieldSetFunc func,
                              gpointer owner);
gboolean keep_edit_type_in_column (KeepDocument *document,
                                   KeepHandle handle,
                                   const char *column,
                                   const char *typed,
                                   KeepFieldSetFunc func,
                                   gpointer owner);
gboolean keep_edit_set_settings (KeepDocument *document,
                                 const char *json,
                                 KeepFieldSetFunc func,
                                 gpointer owner);
gboolean keep_edit_submit (KeepDocument *document,
                           KeepForm *form,
                           const KeepControl *control,
                           const char *text,
                           KeepFieldSetFunc func,
                           gpointer owner);
gboolean keep_edit_move_stack (KeepDocument *document,
                               KeepForm *from_form,
                               const KeepControl *from,
                               KeepForm *to_form,
                               const KeepControl *to,
                               KeepFieldSetFunc func,
                               gpointer owner);

/* Not called on failure, which the user is told of. @json is empty if there is no such value. */
typedef void (*KeepFieldReadFunc) (gpointer owner,
                                   KeepDocument *document,
                                   KeepHandle handle,
                                   const char *pointer,
                                   const char *json);

void keep_read_field (KeepDocument *document,
                      KeepHandle handle,
                      const char *pointer,
                      KeepFieldReadFunc func,
                      gpointer owner);
