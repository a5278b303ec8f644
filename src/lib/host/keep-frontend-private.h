/* What connects a host to other processes. The host knows its frontend only through the table
 * below, and the frontend uses these calls beside the public ones. All are for the game's thread,
 * unless they say otherwise. */

#pragma once

#include "host/keep-descriptor-budget-private.h"
#include "host/keep-host.h"
#include "storage/file/keep-folder-private.h"

typedef struct
{
  /* The host has locked @folder, which stays open until @close has returned. No room is loaded. */
  gboolean (*open) (gpointer self, KeepFolder *folder, GError **error);
  /* The rooms are loaded, and take calls. */
  void (*listen) (gpointer self);
  void (*notify) (gpointer self, const char *name, const char *params);
  /* Asks the game whether a room may be saved. Returns the id that keep_host_answer_question() will
   * give, or 0 if the game does not want to be asked. */
  gint64 (*ask_to_save) (gpointer self, const char *params);
  /* The files are as they will stay. This is also called if @open failed, or was never called. */
  void (*close) (gpointer self);
  GDestroyNotify free;
} KeepFrontend;

typedef void (*KeepHostFunc) (gpointer data);

KeepHost *keep_host_new_with_frontend (const char *folder,
                                       KeepProfile *profile,
                                       const KeepHostSettings *settings,
                                       const KeepFrontend *frontend,
                                       gpointer frontend_data);
gpointer keep_host_get_frontend (KeepHost *self);
const KeepHostSettings *keep_host_get_settings (KeepHost *self);
gboolean keep_host_is_running (KeepHost *self);
gboolean keep_host_is_stopping (KeepHost *self);
void keep_host_request_stop (KeepHost *self);
void keep_host_invoke (KeepHost *self, KeepHostFunc func, gpointer data);
void keep_host_warn (KeepHost *self, const char *message);
void keep_host_begin_batch (KeepHost *self, gssize *result_bytes);
void keep_host_end_batch (KeepHost *self);
void keep_host_answer_question (KeepHost *self, gint64 id, gboolean is_vetoed);
void keep_host_drop_questions (KeepHost *self);
char *keep_host_dup_file_names (KeepHost *self);
KeepHostedRoom *keep_host_find_file (KeepHost *self, const char *name, GError **error);
