#pragma once

void keep_set_up_allocator (void);
