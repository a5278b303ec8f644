#pragma once

#include "diff/keep-restore.h"

GPtrArray *keep_transfer_list_new (void);
void keep_transfer_list_add (GPtrArray *self, KeepTransfer transfer);
