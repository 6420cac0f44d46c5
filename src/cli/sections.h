/* Text output made of sentences and titled tables. */
#pragma once

#include "cli/invocation.h"

void rs_write_sentence (const char *text, FILE *stream);
/* Takes the table; one without rows writes nothing. `about`, unless NULL, follows the title. */
void rs_write_section (RsTable *table, const char *about, FILE *stream);
void rs_write_notes (const char *const *notes, FILE *stream);
/* The notes on stderr, for when the output has no place for them. */
void rs_print_notes (const char *const *notes);

/* Finds `name` among `names`, which end in NULL, or refuses it as a value of `option`. */
gboolean rs_choose_name (RsInvocation *invocation, const char *option, const char *name,
                         const char *const *names, guint *index);
