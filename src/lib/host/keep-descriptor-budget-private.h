/* A host shares out the process's limit on file descriptors, so that it can always save the rooms
 * that it has taken. */

#pragma once

#include <glib.h>

typedef struct
{
  int n_writers;
  int n_open_rooms; /* atomic: how many more rooms may keep a descriptor between reads */
} KeepDescriptorBudget;

int keep_get_descriptor_limit (void);
void keep_descriptor_budget_init (KeepDescriptorBudget *self);
gboolean keep_descriptor_budget_take_room (KeepDescriptorBudget *self);
void keep_descriptor_budget_return_room (KeepDescriptorBudget *self);
