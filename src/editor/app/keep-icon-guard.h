#pragma once

void keep_guard_icons (void);
