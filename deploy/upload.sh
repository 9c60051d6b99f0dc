#!/bin/sh
# Copies a list to object storage with rclone. See docs/static-hosting.md.
set -eu
from=${1:?usage: upload.sh LIST REMOTE:BUCKET/PATH}/public
to=${2:?usage: upload.sh LIST REMOTE:BUCKET/PATH}

# First the files in folders, which are named by their content and so never change.
rclone copy "$from" "$to" --filter '- *.tmp' --filter '+ /*/**' --filter '- *' --checksum \
  --header-upload 'Cache-Control: public, max-age=31536000, immutable'

# Then the manifest that names them, with the page and the key.
rclone copy "$from" "$to" --filter '- *.tmp' --max-depth 1 --checksum \
  --header-upload 'Cache-Control: public, max-age=0, s-maxage=10'

# Last, delete what the list has let go.
rclone sync "$from" "$to" --filter '- *.tmp' --filter '+ /*/**' --filter '- *' --checksum
