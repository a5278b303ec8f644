/* Where one part of a profile names another. */

#pragma once

#include "profile/keep-profile-edit.h"

void keep_profile_edit_follow_name (KeepProfileEdit *self,
                                    const char *section,
                                    const char *old_name,
                                    const char *name);
void keep_profile_edit_follow_id (KeepProfileEdit *self, KeepTile old_id, const char *json);
