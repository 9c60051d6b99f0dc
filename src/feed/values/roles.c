#include "feed/values/roles.h"

#include "feed/values/words.h"

#define ADDRESS_WORDS                                                                              \
    " url urls uri uris link links domain domains host hosts hostname hostnames fqdn site sites "  \
    "website websites ip ips ipv4 ipv6 address addresses origin value "

// The last is from CERT Polska's date of removal.
#define ALLOWED_WORDS                                                                              \
    " allow allowed allowlist allowlisted white whitelist whitelisted fuzzylist safe safelist "    \
    "benign good trusted legit legitimate exception exceptions exclude excluded exclusions "       \
    "ignore ignored revoked delete deleted deletion removed removal expired unblocked delisted "   \
    "false fp wykreslenia "

// The first line that fits decides, so "phish_detail_url" is context and "url_status" a label.
static const struct {
    enum role role;
    bool (*fits)(struct span name, const char *vocabulary);
    const char *vocabulary;
} meanings[] = {
    {ROLE_ENABLED, words_all, " to ids enabled "},
    {ROLE_UNKNOWN, words_all, " is valid on utc "},
    {ROLE_DATE, words_all, " date at on utc "},
    {ROLE_EXPIRY, words_all, " valid until expires expiry expiration date at on utc "},
    {ROLE_ALLOWED, words_any, ALLOWED_WORDS},
    {ROLE_UNKNOWN, words_all, " feed "},
    {ROLE_CONTEXT, words_any,
     " feed reference references ref refs referrer referer source sources detail details info "
     "report "
     "permalink tweet ticket evidence screenshot scan analysis homepage documentation docs "
     "license licence schema meta metadata pagination next previous self related target targets "
     "targeted brand brands victim impersonated impersonates impersonating spoofed official real "
     "attacked phished imitated mimicked protected customer client redirect "
     "genuine original company organisation organization reporter author analyst submitter user "
     "username owner by contact email mail sender registrar nameserver nameservers ns mx whois "
     "asn isp rdns ptr reverse note notes comment comments description title message error errors "
     "file filename "
     "family signature alias printable tld urlhaus threatfox phishtank virustotal vt urlscan "},
    {ROLE_DATE, words_any, " date dateadded time timestamp datetime seen created from "},
    {ROLE_TYPE, words_any, " type types kind "},
    {ROLE_LABEL, words_any,
     " tag tags label labels category categories classification class status state verdict "
     "action reason tlp "},
    {ROLE_LABEL, words_all, " threat fk result "},
    {ROLE_THREAT, words_any,
     " ioc iocs indicator indicators observable blacklist blacklisted blocklist denylist deny "
     "block blocked malicious bad suspicious threats phish phishing scam scams fraud fraudulent "
     "fake lookalike typosquat "},
    {ROLE_ADDRESS, words_any, ADDRESS_WORDS},
};

enum role role_of_name(struct span name) {
    for (size_t i = 0; i < COUNT_OF(meanings); i++) {
        if (meanings[i].fits(name, meanings[i].vocabulary)) {
            bool is_threat = meanings[i].role == ROLE_ADDRESS && words_category(name);
            return is_threat ? ROLE_THREAT : meanings[i].role;
        }
    }
    return ROLE_UNKNOWN;
}

bool role_is_plain_address(struct span name) {
    return words_all(name, ADDRESS_WORDS "name ioc iocs indicator indicators ");
}

bool role_is_own_decision(struct span name) {
    return !name.length ||
           words_all(name, ALLOWED_WORDS
                     "is list listed positive data date time at on utc type types kind "
                     "tag label category class classification status state verdict result action "
                     "reason indicator ioc url final our analyst review ");
}

enum indicator_type indicator_type_of(struct span value) {
    if (words_all(value, " url uri domain hostname host fqdn name ip ipv4 ipv6 addr address port "
                         "src dst ")) {
        return INDICATOR_WEB;
    }
    bool is_other = words_any(value, " md5 sha1 sha256 sha512 hash filehash imphash ssdeep tlsh "
                                     "filename filepath mutex regkey cve yara ") ||
                    words_all(value, " file name path email mail e addr address src dst subject ");
    return is_other ? INDICATOR_OTHER : INDICATOR_UNKNOWN;
}
