@rem Stands in on Windows for the exec in package.json, which lets a signal to npm reach the server.
@%*
