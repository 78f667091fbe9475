// The routes of the files and the sessions that pages have open. A page keeps all that matters
// itself, so whatever is dropped here is only sent again: a request for it gets {"expired": true}.
#pragma once

#include "frontends/session/database.h"
#include "frontends/session/session.h"
#include "frontends/web/recent.h"
#include "frontends/web/requests.h"

namespace tengen::web {

// Any thread may call anything.
class Workspace {
 public:
  Workspace();

  Json open(const Request& upload);
  Json explore(const Request& message);
  Json session(const Request& message);

 private:
  // A file's games as they were read, and under the rules that were last asked for.
  class File {
   public:
    explicit File(Database games) : as_read_(std::make_shared<const Database>(std::move(games))) {}

    // See Database::assuming. Without a name they are as read.
    std::shared_ptr<const Database> games(const std::string& assumed = "");

   private:
    std::shared_ptr<const Database> as_read_;
    std::mutex lock_;
    std::string assumed_;
    std::shared_ptr<const Database> changed_;
  };

  // It adds the `fingerprint` of a file's game to the `answer`.
  std::optional<Session> start_session(const Json& request, Json& answer);

  Recent<File> files_;
  Recent<Session> sessions_;
  // For all sessions: each use is brief.
  std::mutex session_lock_;
};

}  // namespace tengen::web
