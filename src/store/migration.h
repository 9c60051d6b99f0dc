// Brings a store of format 1 up to format 2, in one transaction.
#pragma once

#include "store/database.h"

// Does nothing to one that is up to date.
bool migration_run(struct database *database, struct problem *problem);
