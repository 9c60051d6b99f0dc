# One service that builds a list and serves it. See docs/hosting.md.
ARG BASE=debian:13-slim

FROM $BASE AS build
RUN apt-get update && apt-get install -y --no-install-recommends make
WORKDIR /source
COPY . .
RUN make -j"$(nproc)" build/urlsieve && strip build/urlsieve
# Debian's names for the libraries change with each release, so ask which ones the command needs.
# It loads GMime only when `scan` meets mail.
RUN objdump -p build/urlsieve | awk '$1 == "NEEDED" { print "*/" $2 }' \
    | xargs dpkg -S '*/libgmime-3.0.so.0' | grep -v '^diversion' | cut -d: -f1 | sort -u >packages

FROM $BASE
COPY --from=build /source/packages /tmp/packages
RUN apt-get update \
    && xargs apt-get install -y --no-install-recommends ca-certificates </tmp/packages \
    && rm -rf /tmp/packages /var/lib/apt/lists/* \
    && useradd --uid 10001 --home-dir /var/lib/urlsieve urlsieve \
    && install -d -o urlsieve -g urlsieve /var/lib/urlsieve
COPY --from=build /source/build/urlsieve /usr/local/bin/urlsieve
COPY filters/default.ini /etc/urlsieve/feeds.ini
USER 10001
WORKDIR /var/lib/urlsieve
VOLUME /var/lib/urlsieve
EXPOSE 8420
# Arguments after the image's name, such as --url and --every, are added to these.
ENTRYPOINT ["urlsieve", "serve", "--list", "/var/lib/urlsieve/main", \
    "--config", "/etc/urlsieve/feeds.ini", "--listen", "0.0.0.0:8420"]
CMD []
