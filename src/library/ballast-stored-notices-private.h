/* A library may be shared, so it holds a trial's notices in English, whoever added it. */

#pragma once

#include "model/ballast-trial.h"

G_BEGIN_DECLS

/* Notes the path by which @trial was just read, if its notices are in the user's words. */
void ballast_notices_note_path (BallastTrial *trial, const char *path);

/* A notice, in English, that is stored after @trial's own. */
void ballast_notices_set_addition (BallastTrial *trial, const char *plain);

/* For a trial just read from a library. Only notices without names or figures are found in a catalogue. */
void ballast_notices_translate (BallastTrial *trial);

/* A trial like @trial, with its notices as they are stored. */
BallastTrial *ballast_notices_make_plain (BallastTrial *trial, GCancellable *cancellable);

G_END_DECLS
