/* Small runs and archives in the scratch folder. Lists of names are joined by spaces. */

#pragma once

#include "support/testing.h"

/* One thread's file. Profiles of different @cost are different trials. */
char *make_profile (const char *program, guint cost);
void write_text (const char *name, const char *text);
GStrv dup_scratch_paths (const char *names);
void assert_lines (GString *lines, const char *expected);
BallastLibrary *open_library (void);
BallastImport *search (const char *names);

/* A line for each item: its names, with "+" once it is imported, or else its message. */
void assert_items (BallastImport *import, const char *expected);
void assert_search (const char *names, const char *expected);
void assert_run (BallastImport *import, const char *expected);

/* Each entry is NAME for a profile, NAME->TARGET for a symbolic link, NAME==OTHER for a hard one, or NAME<<FILE. */
char *write_archive (const char *name, const char *const *entries);

#define ARCHIVE(name, ...) g_free (write_archive (name, (const char *[]){ __VA_ARGS__, NULL }))
